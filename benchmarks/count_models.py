"""Rows for the count models, on generated text with a window of 2."""

from collections import Counter

from inputs import Inputs
from rows import Work

from affixvec.baselines import solve_baselines
from affixvec.cooccurrence import count_contexts
from affixvec.corpus import count_corpus
from affixvec.explicit import count_vectors, weigh
from affixvec.svd import truncated_svd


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


def reduction(given: Inputs, size: int, peer: bool) -> Work:
    from sklearn.utils.extmath import randomized_svd

    matrix = weigh(contexts(given, size, False)(), "ppmi")
    if peer:
        return lambda: randomized_svd(matrix, 300, n_iter=4, random_state=0)
    return lambda: truncated_svd(matrix, 300)


def sparse_analogies(given: Inputs, size: int, peer: bool) -> Work:
    words = count_corpus(given.tokens(size)).vocabulary(5).to_pylist()
    vectors = count_vectors(words, weigh(contexts(given, size, False)(), "ppmi"), "none", 0)
    return lambda: solve_baselines(vectors, given.questions, ["cosadd", "cosmul"])


SIZES = [5_000_000, 50_000_000]
ROWS = {
    "count contexts": (contexts, SIZES, "zip and Counter"),
    "SVD of counts": (reduction, SIZES, "scikit-learn"),
    "sparse cosadd and cosmul": (sparse_analogies, SIZES, ""),
}
