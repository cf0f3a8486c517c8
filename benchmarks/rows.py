"""Rows for the workflow and its steps. Each sets its inputs up, and returns the work to time.

A peer that would take minutes is timed on a sample; the work then returns the factor to scale by.
"""

import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import permutations
from typing import Any

import numpy as np
from inputs import Inputs, workflow

import affixvec
from affixvec.core.vectors import Vectors

Work = Callable[[], Any]
SAMPLE = 250


class Scale(float):
    """What a sample's time is multiplied by."""


def from_nothing(given: Inputs, size: int, peer: bool) -> Work:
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


def report(given: Inputs, size: int, peer: bool) -> Work:
    workflow(folder := given.folder / "default", "results/msr_scores.csv")
    return lambda: workflow(folder, "results/report.html", "--forcerun", "rule_table")


ALL = 342_918
# name: (set-up, sizes, peer)
ROWS: dict[str, tuple[Callable[[Inputs, int, bool], Work], list[int], str]] = {
    "scores from nothing": (from_nothing, [ALL], ""),
    "new min_cosine": (new_min_cosine, [ALL], "a run with nothing to do"),
    "read text": (_reading("txt"), [44_000], "gensim"),
    "read binary": (_reading("bin"), [44_000, ALL], "gensim"),
    "count tokens": (counting, [5_000_000, 50_000_000], "re.findall and Counter"),
    "tries and rules": (rule_extraction, [30_000, 320_000], "dicts and sets"),
    "skip-gram": (skip_gram, [500_000, 5_000_000], "bare gensim"),
    "report": (report, [ALL], ""),
}
