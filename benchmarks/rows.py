"""The rows of the benchmark. Each sets its inputs up, and returns our work or the peer's.

A peer that would take minutes is timed on a sample; the work then returns the factor to scale by.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from inputs import Inputs, workflow

import affixvec
from affixvec.core.vectors import Vectors

Work = Callable[[], Any]
SAMPLE = 250


class Scale(float):
    """What a sample's time is multiplied by."""


def _gensim_analogies(vectors: Vectors, questions: pd.DataFrame, cosmul: bool) -> Work:
    keyed, sample = vectors.to_gensim(), questions.sample(SAMPLE, random_state=0)
    keyed.fill_norms()
    file = tempfile.NamedTemporaryFile("w")  # noqa: SIM115
    print(
        ": all",
        *(f"{a} {b} {c} {d[0]}" for _, a, b, c, d in sample.to_numpy()),
        sep="\n",
        file=file,
        flush=True,
    )

    def work() -> Scale:
        keyed.evaluate_word_analogies(file.name, len(keyed), case_insensitive=False)
        for _, a, b, c, _ in sample.to_numpy() if cosmul else ():
            keyed.most_similar_cosmul([b, c], [a], topn=1)
        return Scale(len(questions) / SAMPLE)

    return work


def analogies(given: Inputs, size: int, peer: bool) -> Work:
    from affixvec.analogy.baselines import solve_baselines

    vectors, questions = given.glove(size), given.questions
    if peer:
        return _gensim_analogies(vectors, questions, cosmul=True)
    return lambda: solve_baselines(vectors, questions, ["cosadd", "cosmul"])


def from_nothing(given: Inputs, size: int, peer: bool) -> Work:
    if peer:
        return _gensim_analogies(given.glove(size), given.questions, cosmul=False)
    shutil.rmtree(given.folder / "fresh", ignore_errors=True)
    return lambda: workflow(given.folder / "fresh", "results/msr_scores.csv")


def new_min_cosine(given: Inputs, size: int, peer: bool) -> Work:
    folder, target = given.folder / "default", "results/msr_scores.csv"
    workflow(folder, target)
    return lambda: workflow(
        folder, target, *([] if peer else ["--config", "analogy={min_cosine: 0.6}"])
    )


def _reading(suffix: str) -> Callable[[Inputs, int, bool], Work]:
    def row(given: Inputs, size: int, peer: bool) -> Work:
        path, read = given.vector_file(size, suffix), affixvec.read_vectors
        if peer:
            from gensim.models import KeyedVectors

            return lambda: KeyedVectors.load_word2vec_format(path, binary=suffix == "bin")
        return lambda: read(path)

    return row


def counting(given: Inputs, size: int, peer: bool) -> Work:
    from affixvec.corpus.tokens import count_corpus

    path, token = given.text(size), re.compile(r"\w+(?:'\w+)*")

    def plain() -> None:
        counts: Counter[str] = Counter()
        with path.open(encoding="utf-8") as file:
            while lines := file.readlines(1 << 20):
                counts.update(token.findall("".join(lines).lower()))

    return plain if peer else lambda: count_corpus(path)


def rule_extraction(given: Inputs, size: int, peer: bool) -> Work:
    from affixvec.core.counts import Counts
    from affixvec.paper.candidates import find_candidates
    from affixvec.paper.rules import find_rules
    from affixvec.paper.tries import find_affixes

    counts, vectors = Counts(given.counts.table[:size]), Vectors.load(given.model / "vectors")
    if not peer:
        return lambda: find_rules(
            find_candidates(counts, find_affixes(counts.table["word"], 10), 1000), vectors, 0.2, 50
        )
    frequency = dict(zip(counts.words, counts.per_billion.tolist(), strict=True))
    entry = dict(zip(vectors.words, vectors.entries.tolist(), strict=True))

    def plain() -> None:
        for turn in (1, -1):
            children, stems, rules = defaultdict(set), defaultdict(list), defaultdict(list)
            words = [word[::turn] for word in frequency if word.replace("'", "").isalpha()]
            for word in words:
                for k in range(1, min(len(word), 8)):
                    children[word[:k]].add(word[k])
            for word in (word for word in words if frequency[word[::turn]] >= 1000):
                for k in range(min(len(word) - 1, 8)):
                    if word[::turn] in entry and (not k or len(children[word[:k]]) >= 10):
                        stems[word[k:]].append((word[:k], entry[word[::turn]]))
            for sharing in stems.values():
                for (x, a), (y, b) in permutations(sharing, 2):
                    rules[x, y].append((a, b))
            for pairs in (pairs for pairs in rules.values() if len(pairs) >= 50):
                np.count_nonzero(vectors.cosines(*np.array(pairs).T) >= 0.2)

    return plain


def unknown_words(given: Inputs, size: int, peer: bool) -> Work:
    words = given.unknown_words(size)
    if peer:
        from gensim.models.fasttext import FastTextKeyedVectors

        keyed = FastTextKeyedVectors(300, 3, 6, 2_000_000)  # look-up takes as long untrained
        keyed.vectors_ngrams = np.ones((keyed.bucket, 300), np.float32)
        return lambda: keyed[words]
    model = affixvec.load(given.model)
    model.vectors(words[:1])
    return lambda: model.vectors(words)


def one_analogy(given: Inputs, size: int, peer: bool) -> Work:
    asked = given.questions[["a", "b", "c"]].sample(SAMPLE, random_state=0).to_numpy()
    if peer:
        keyed = given.glove(size).to_gensim()

        def answer(a: str, b: str, c: str) -> Any:
            return keyed.most_similar([b, c], [a], topn=1)
    else:
        answer = affixvec.load(given.model).analogy
    answer("walk", "walked", "go")
    return lambda: [answer(*question) for question in asked] and Scale(1 / SAMPLE)


def skip_gram(given: Inputs, size: int, peer: bool) -> Work:
    from gensim.models import Word2Vec

    from affixvec.core.threads import cores
    from affixvec.corpus.tokens import count_corpus
    from affixvec.corpus.training import train
    from affixvec.settings import resolve

    tokens = given.tokens(size)
    counts = count_corpus(tokens)
    settings = resolve({})["training"] | {"train": "skipgram", "epochs": 1}
    if peer:
        return lambda: Word2Vec(
            corpus_file=str(tokens), sg=1, vector_size=300, sample=1e-4, epochs=1, workers=cores()
        )
    return lambda: train([tokens], counts, settings, given.folder)


def fitting(given: Inputs, size: int, peer: bool) -> Work:
    vectors = given.glove(size)
    return lambda: affixvec.fit(vectors, counts=given.counts)


def opening(given: Inputs, size: int, peer: bool) -> Work:
    load = affixvec.load
    return lambda: load(given.model)


def _command(arguments: str) -> Callable[[Inputs, int, bool], Work]:
    def row(given: Inputs, size: int, peer: bool) -> Work:
        (given.folder / "words.txt").write_text("\n".join(given.unknown_words(size)), "utf-8")
        command = [
            Path(sys.executable).with_name("affixvec"),
            *arguments.replace("MODEL", str(given.model)).split(),
        ]
        return lambda: subprocess.run(command, cwd=given.folder, check=True, capture_output=True)

    return row


def report(given: Inputs, size: int, peer: bool) -> Work:
    workflow(folder := given.folder / "default", "results/msr_scores.csv")
    return lambda: workflow(folder, "results/report.html", "--forcerun", "rule_table")


ALL = 342_918
# name: (set-up, sizes, peer)
ROWS: dict[str, tuple[Callable[[Inputs, int, bool], Work], list[int], str]] = {
    "cosadd and cosmul": (analogies, [44_000, ALL], "gensim"),
    "scores from nothing": (from_nothing, [ALL], "gensim, cosadd only"),
    "new min_cosine": (new_min_cosine, [ALL], "a run with nothing to do"),
    "read text": (_reading("txt"), [44_000, ALL], "gensim"),
    "read binary": (_reading("bin"), [44_000, ALL], "gensim"),
    "count tokens": (counting, [5_000_000, 50_000_000], "re.findall and Counter"),
    "tries and rules": (rule_extraction, [30_000, 320_000], "dicts and sets"),
    "unknown words": (unknown_words, [10_000, 100_000], "gensim FastText"),
    "one analogy": (one_analogy, [ALL], "gensim most_similar"),
    "skip-gram": (skip_gram, [500_000, 5_000_000, 50_000_000], "bare gensim"),
    "fit a model": (fitting, [44_000, ALL], ""),
    "open a model": (opening, [ALL], ""),
    "affixvec --help": (_command("--help"), [1], ""),
    "affixvec analogy": (_command("analogy MODEL walk walked go"), [1], ""),
    "affixvec explain": (_command("explain MODEL unfollowable"), [1], ""),
    "affixvec expand": (
        _command("expand MODEL --words words.txt -o out.bin --force"),
        [10_000],
        "",
    ),
    "report": (report, [ALL], ""),
}
