"""Refit every weight on the development sets, and score each language with the others' weights.

    python tuning/refit.py DATA_FOLDER WORK_FOLDER

DATA_FOLDER holds treebanks/, inflection/, segmentation/, bats/ and german/ (see docs/tuning.md).
Rewrites morphology/scoring.json and analogy/ranker.json. MSR's word pairs are left out of all sets.
"""

import json
import sys
import warnings
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from analogy import fit_ranker, from_false_endings, from_families, from_table, without
from morphology import Fitted, Language, fit_paradigms, fit_parents

import affixvec
from affixvec.analogy.ranker import VARIANTS, Ranker
from affixvec.core.counts import Counts
from affixvec.core.frequencies import frequencies_for
from affixvec.core.vectors import Vectors
from affixvec.core.words import fold
from affixvec.evaluation import lemmas, segments
from affixvec.formats.lists import read_segmentations
from affixvec.formats.treebanks import read_treebank
from affixvec.morphology import text
from affixvec.morphology.lexicon import Lexicon
from affixvec.paper.rules import pairs_of
from affixvec.runner.downloads import locate
from affixvec.settings import PIPELINE, resolve

SOURCES = {
    "en": ("glove", None),
    "de": ("de", "german"),
    "ru": ("ru", "russian"),
    "fi": ("fi", "finnish"),
}


def language(code: str, data: Path, work: Path, hidden: set[tuple[str, str]]) -> Language:
    name, overlay = SOURCES[code]
    if not (folder := work / code).exists():
        layers = (
            [yaml.safe_load((PIPELINE / f"configs/{overlay}.yaml").read_text())] if overlay else []
        )
        vectors = affixvec.read_vectors(locate(resolve(*layers)["embeddings"][name]), language=code)
        folder.mkdir(parents=True)
        vectors.save(folder / "vectors")
        frequencies_for(vectors.words, code).save(folder / "counts.parquet")
    treebank = pd.concat(map(read_treebank, sorted(data.glob(f"treebanks/{code}_*"))))
    counts = Counts.load(folder / "counts.parquet")
    return Language(Vectors.load(folder / "vectors"), counts, lemmas.gold_lemmas(treebank), hidden)


def shipped(name: str) -> pd.DataFrame:
    source = resolve()["analogies"][name]
    return affixvec.read_analogies(locate(source), member=source["member"])


def refit_morphology(languages: dict[str, Language], data: Path) -> dict[str, Lexicon]:
    lexicons, fitted = fit_paradigms(languages)
    for code, lexicon in lexicons.items():
        found = lemmas.compare(languages[code].lemmas, lexicon.lemmas)
        print(f"{code}: grouping F1 {found['f1']:.1%}, right lemma {found['accuracy']:.1%}")
    # Only English has segmented words, so one half of them scores the weights from the other.
    segmented, english = read_segmentations(data / "segmentation/eng.word.dev.tsv"), lexicons["en"]
    hidden = {word for pair in languages["en"].hidden for word in pair}
    halves = [
        {w: segmented[w] for w in list(segmented)[i::2] if i or w not in hidden} for i in (0, 1)
    ]
    fitted["all"]["parent"] = fit_parents(english, halves[0])
    english = replace(english, weights=fitted["en"] | {"parent": fitted["all"]["parent"]})
    found = segments.compare(halves[1], partial(text.segments, english))
    print(f"en: segments F1 {found['f1']:.1%}")
    write(fitted, "morphology/scoring.json")
    return lexicons


def refit_ranker(
    languages: dict[str, Language], lexicons: dict[str, Lexicon], data: Path, msr: pd.DataFrame
) -> None:
    read, google = affixvec.read_analogies, shipped("google")
    bats, german = read(data / "bats"), read(data / "german")
    more = {"en": [google, bats], "de": [german]}
    questions = {}
    for code, x in languages.items():
        own = [
            from_table(data / f"inflection/{code}.tsv.gz", x.counts),
            from_families(lexicons[code]),
            from_false_endings(lexicons[code]),
        ]
        own += [some.sample(2000, random_state=0) for some in more.get(code, [])]
        questions[code] = without(pd.concat(own), x.hidden)
    fitted = fit_ranker(lexicons, questions, list(VARIANTS))
    write(fitted, "analogy/ranker.json")
    tests = {
        f"{code} inflection": read(data / f"inflection/{code}.questions") for code in languages
    }
    semantic = ~google["section"].str.startswith("gram")
    tests |= {
        "de German set": german,
        "en BATS inflection": bats[bats["section"].str.startswith("I")],
        "en BATS derivation": bats[bats["section"].str.startswith("D")],
    }
    tests |= {
        "en Google semantic": google[semantic],
        "en Google family": google[google["section"] == "family"],
        "en MSR": msr,
    }
    for name, asked in tests.items():
        found = Ranker(lexicons[name[:2]], fitted[name[:2]]).solve(asked)
        pairs = zip(found["answer"].fillna(""), asked["answers"], strict=True)
        right = np.array([fold(answer) in map(fold, answers) for answer, answers in pairs])
        sure = right[found["probability"] >= 0.9]
        print(f"{name}: {right.mean():.1%}; at a probability of 0.9, {sure.sum()} of {len(sure)}")


def write(fitted: Fitted, name: str) -> None:
    (Path(affixvec.__file__).parent / name).write_text(json.dumps(fitted["all"], indent=1) + "\n")


def main(data: Path, work: Path) -> None:
    warnings.simplefilter("ignore", affixvec.InputWarning)
    msr = shipped("msr")
    hidden = {pair for a, b in pairs_of(msr) for pair in ((a, b), (b, a))}
    languages = {code: language(code, data, work, hidden) for code in SOURCES}
    refit_ranker(languages, refit_morphology(languages, data), data, msr)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else sys.exit(__doc__)
