"""Count vectors: weighted co-occurrences, kept sparse or reduced (Baroni et al. 2014)."""

import warnings

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from affixvec.core.arrays import spans
from affixvec.core.vectors import Vectors, from_rows
from affixvec.errors import InputError


def ppmi(both: np.ndarray, word: np.ndarray, context: np.ndarray, total: float) -> np.ndarray:
    return np.maximum(np.log(both * total / (word * context)), 0)


def llr(both: np.ndarray, word: np.ndarray, context: np.ndarray, total: float) -> np.ndarray:
    """Dunning's G² of the 2 × 2 table, where a pair is more frequent than chance; else 0."""
    cells = (both, word - both, context - both, total - word - context + both)
    margins = (word, total - word, context, total - context)
    g2 = 2 * (
        sum(xlogy(n, n) for n in cells) - sum(xlogy(n, n) for n in margins) + xlogy(total, total)
    )
    return np.where(both * total > word * context, np.maximum(g2, 0), 0)


WEIGHTINGS = {"ppmi": ppmi, "llr": llr}


def weigh(counts: csr_array, weighting: str) -> csr_array:
    words, contexts = (counts.sum(axis=axis, dtype=np.uint64).astype(float) for axis in (1, 0))
    values = np.empty(counts.nnz, np.float32)
    for span in spans(counts.nnz, 1 << 20):
        rows = counts.indptr.searchsorted(np.arange(span.start, span.stop), "right") - 1
        margins = words[rows], contexts[counts.indices[span]], words.sum()
        values[span] = WEIGHTINGS[weighting](counts.data[span].astype(float), *margins)
    weighted = csr_array((values, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    weighted.eliminate_zeros()
    return weighted


def count_vectors(words: list[str], weighted: csr_array, reduce: str, dimensions: int) -> Vectors:
    """Words without any weighted context are left out."""
    kept = np.flatnonzero(np.diff(weighted.indptr))
    words, weighted = [words[i] for i in kept], weighted[kept]
    if reduce == "none":
        return _sparse(words, weighted)
    if dimensions >= min(weighted.shape):
        raise InputError(f"{len(words)} words are too few for training.dimensions ({dimensions})")
    if reduce == "svd":  # U √S, which Levy et al. 2015 found better than U S
        from sklearn.utils.extmath import randomized_svd

        u, s, _ = randomized_svd(weighted, dimensions, n_iter=4, random_state=0)
        return from_rows(words, np.ascontiguousarray(u * np.sqrt(s), np.float32))
    from sklearn.decomposition import NMF
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        factors = NMF(dimensions, init="nndsvda", max_iter=30, random_state=0).fit_transform(
            weighted
        )
    return from_rows(words, np.ascontiguousarray(factors, np.float32))


def _sparse(words: list[str], table: csr_array) -> Vectors:
    first: dict[tuple[int, int], int] = {}
    entries = np.array(
        [
            first.setdefault(
                (hash(table.indices[a:b].tobytes()), hash(table.data[a:b].tobytes())), len(first)
            )
            for a, b in zip(table.indptr[:-1], table.indptr[1:], strict=True)
        ]
    )
    table = table[np.unique(entries, return_index=True)[1]]
    norms = np.sqrt(np.add.reduceat(table.data**2, table.indptr[:-1]))
    return Vectors(words, entries, table, norms)
