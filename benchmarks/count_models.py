"""Rows for the count models, on generated text with a window of 2."""

from collections import Counter

from inputs import Inputs
from rows import Work

from affixvec.analogy.baselines import solve_baselines
from affixvec.corpus.cooccurrence import count_contexts
from affixvec.corpus.count_vectors import count_vectors, weigh
from affixvec.corpus.tokens import count_corpus


def contexts(given: Inputs, size: int, peer: bool) -> Work:
    tokens = given.tokens(size)
    words = count_corpus(tokens).vocabulary(5)

    def plain() -> None:
        pairs: Counter[tuple[str, str]] = Counter()
        with tokens.open(encoding="utf-8") as file:
            for line in map(str.split, file):
                for offset in (1, 2):
                    pairs.update(zip(line, line[offset:], strict=False))

    return plain if peer else lambda: count_contexts(tokens, words, 2, positions=False)


def sparse_analogies(given: Inputs, size: int, peer: bool) -> Work:
    words = count_corpus(given.tokens(size)).vocabulary(5).to_pylist()
    vectors = count_vectors(words, weigh(contexts(given, size, False)(), "ppmi"), "none", 0)
    return lambda: solve_baselines(vectors, given.questions, ["cosadd", "cosmul"])


SIZES = [500_000, 5_000_000]
ROWS = {
    "count contexts": (contexts, SIZES, "zip and Counter"),
    "sparse cosadd and cosmul": (sparse_analogies, SIZES, ""),
}
