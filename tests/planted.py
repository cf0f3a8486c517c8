"""An invented language whose morphology is planted in its vectors, so right answers are known."""

import numpy as np
import pandas as pd

from affixvec.core.vectors import Vectors
from affixvec.formats.export import write_vectors

DIMENSIONS = 48
CONSONANTS, VOWELS = "bdfghjklmprstvz", "aeiou"


def forms_of(stem, is_verb):
    """-ik is a verb's past but a noun's diminutive. A plural is -on, or -n after a vowel."""
    if is_verb:
        return {"past": stem + "ik", "negative": "wu" + stem, "participle": f"ce{stem}x"}
    return {
        "plural": stem + ("n" if stem[-1] in VOWELS else "on"),
        "small": stem + "ik",
        "great": stem[0] + "ö" + stem[2:] + "y",
    }


class Language:
    def __init__(self, stems=400, seed=0):
        random = np.random.default_rng(seed)
        names = {}
        while len(names) < stems:
            letters = [random.choice(list(pool)) for pool in [CONSONANTS, VOWELS] * 3]
            letters[1] = "o"
            names["".join(letters[:5])] = "".join(letters[: 5 + (random.random() < 0.3)])

        def draw(length):
            return length * random.normal(size=DIMENSIONS) / np.sqrt(DIMENSIONS)

        relations = [*forms_of("xxx", True), *forms_of("xxx", False)]
        offsets, kinds = {name: draw(0.7) for name in relations}, [draw(0.4), draw(0.4)]
        self.pairs = {name: [] for name in relations}
        self.irregular = []
        rows, self.counts = {}, {}
        for i, stem in enumerate(names.values()):
            rows[stem], self.counts[stem] = draw(1) + kinds[i % 2], 10_000_000 // (i + 10)
            for relation, form in forms_of(stem, i % 2).items():
                if relation == "past" and i < 12:
                    form = "q" + stem[::-1]
                    self.irregular.append((stem, form))
                else:
                    self.pairs[relation].append((stem, form))
                rows[form] = rows[stem] + offsets[relation] + draw(0.2)
                self.counts[form] = int(self.counts[stem] * random.uniform(0.1, 0.6))
        self.vectors = Vectors.of(list(rows), list(rows.values()))

    def questions(self, per_relation=12):
        rows = [
            (relation, *pairs[i], pairs[i + 1][0], [pairs[i + 1][1]])
            for relation, pairs in self.pairs.items()
            for i in range(per_relation)
        ]
        return pd.DataFrame(rows, columns=["section", "a", "b", "c", "answers"])

    def without(self, words):
        return self.vectors.subset(np.flatnonzero(~np.isin(self.vectors.words, words)))

    def write(self, folder):
        write_vectors(self.vectors, folder / "vectors.bin")
        lines = [f"{word}\t{count}\n" for word, count in self.counts.items()]
        (folder / "counts.tsv").write_text("".join(lines), "utf-8")
        lines = [f"{s}\t{a}\t{b}\t{c}\t{d[0]}\n" for s, a, b, c, d in self.questions().to_numpy()]
        (folder / "questions.txt").write_text("".join(lines), "utf-8")

    def text(self, lines, seed):
        """Each line has a stem's forms among two topic words, and a marker before each form."""
        random = np.random.default_rng(seed)
        pairs = [(name, *pair) for name, own in self.pairs.items() for pair in own[:60]]
        picked = (pairs[i] for i in random.integers(len(pairs), size=lines))
        return "".join(
            f"The {stem} of {stem}-topic, {name} {form}.\n" for name, stem, form in picked
        )


class Inflected:
    """Six slots in three classes: with a prefix, an inner change, and two forms that coincide."""

    def __init__(self, stems=450, seed=0):
        random = np.random.default_rng(seed)
        slots = 0.6 * random.normal(size=(6, DIMENSIONS))
        self.paradigms, self.counts, self.lemmas, rows = [], {}, {}, {}
        while len(self.paradigms) < stems:
            n = len(self.paradigms)
            c = random.choice(list(CONSONANTS), 3)
            stem = f"{c[0]}{random.choice(list('eiu'))}{c[1]}o{c[2]}"
            if stem in self.lemmas or stem + "a" in self.lemmas:
                continue
            forms = [
                [stem, stem + "es", stem + "um", stem + "ir", stem + "et", "ga" + stem],
                [stem + "a", stem + "as", stem + "am", stem + "as", stem + "at", f"ga{stem}a"],
                [
                    stem,
                    stem + "us",
                    stem + "im",
                    f"{stem[:3]}ö{stem[4]}er",
                    stem + "ut",
                    "ga" + stem,
                ],
            ][n % 3]
            self.paradigms.append(forms)
            meaning = random.normal(size=DIMENSIONS)
            for slot, form in enumerate(forms):
                share = random.uniform(0.7, 1) * (0.3 if slot else 1)
                self.counts[form] = self.counts.get(form, 0) + int(1e8 / (n + 10) * share)
                rows[form] = (
                    rows.get(form, 0) + meaning + slots[slot] + 0.2 * random.normal(size=DIMENSIONS)
                )
                self.lemmas[form] = {forms[0]}
        self.vectors = Vectors.of(list(rows), list(rows.values()))
