"""The one search of the vocabulary: exact, blockwise, on all cores, in bounded memory.

For each block of entries the driver computes the cosines to a few *probes*. A method is a scorer
that turns those cosines into scores for its questions.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from affixvec.parallel import in_parallel, progress, spans
from affixvec.vectors import Vectors

# (cosines of probes × block, the score to beat per question) -> (questions, their scores × block).
# A scorer may leave out any question that it knows cannot beat its score in this block.
Scorer = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]

_CELLS = 1 << 17  # cosines in a block: about what a core's cache holds
_STRIPE = 1 << 14  # entries in one thread's piece of work


class Best(NamedTuple):
    """Questions × k, best first. Where fewer than k entries qualify, the rest are -1."""

    entries: np.ndarray
    scores: np.ndarray


def search(vectors: Vectors, probes: Any, scorer: Scorer, exclude: np.ndarray, k: int = 1) -> Best:
    """The k best entries per question, other than those in that question's row of `exclude`.

    Probes are unit rows, dense or sparse like the vectors. On a tie the earlier entry wins.
    """
    shape = (len(exclude), k)
    best = Best(np.full(shape, -1), np.full(shape, -np.inf, np.float32))
    if not len(exclude):
        return best
    width = int(np.clip(_CELLS // probes.shape[0], 192, _STRIPE))
    columns = None if vectors.dense else probes.T.tocsr()

    def scan(stripe: slice) -> Best:
        # Only earlier stripes have been merged into `best`, so what they reached is safe to beat.
        top = Best(np.full(shape, -1), best.scores.copy())
        for start in range(stripe.start, stripe.stop, width):
            block = slice(start, min(start + width, stripe.stop))
            rows = vectors.table[block]
            cosines = probes @ rows.T if columns is None else (rows @ columns).T.toarray(order="C")
            cosines *= 1 / vectors.norms[block]
            _admit(top, *scorer(cosines, top.scores[:, -1]), start, exclude)
        return top

    stripes = spans(len(vectors.norms), _STRIPE)
    for new in progress("Searching", in_parallel(scan, stripes), total=len(stripes)):
        best = _merged(best, new.entries, np.where(new.entries < 0, -np.inf, new.scores))
    return best


def _admit(
    top: Best, rows: np.ndarray, scores: np.ndarray, start: int, exclude: np.ndarray
) -> None:
    """Move a block's scores into `top`, highest first, for as long as they beat its worst."""
    while len(rows):
        column = scores.argmax(axis=1)
        score = scores[np.arange(len(rows)), column]
        better = score > top.scores[rows, -1]
        rows, scores, column, score = rows[better], scores[better], column[better], score[better]
        scores[np.arange(len(rows)), column] = -np.inf
        allowed = (exclude[rows] != start + column[:, None]).all(axis=1)
        at = rows[allowed]
        held = Best(top.entries[at], top.scores[at])
        top.entries[at], top.scores[at] = _merged(
            held, start + column[allowed, None], score[allowed, None]
        )


def _merged(best: Best, entries: np.ndarray, scores: np.ndarray) -> Best:
    entries, scores = np.hstack([best.entries, entries]), np.hstack([best.scores, scores])
    order = np.argsort(-scores, axis=1, kind="stable")[:, : best.scores.shape[1]]
    rows = np.arange(len(order))[:, None]
    return Best(entries[rows, order], scores[rows, order])


def nearest(
    vectors: Vectors, targets: np.ndarray, exclude: np.ndarray | None = None, k: int = 1
) -> Best:
    """The k entries with the highest cosine to each target."""
    exclude = np.empty((len(targets), 0), int) if exclude is None else exclude

    def cosine(cosines: np.ndarray, _: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return np.arange(len(cosines)), cosines

    batches = spans(len(targets), 8192) or [slice(0)]
    found = [search(vectors, unit(targets[b]), cosine, exclude[b], k) for b in batches]
    return Best(*map(np.concatenate, zip(*found, strict=True)))


def lengths(rows: np.ndarray) -> np.ndarray:
    """Safe to divide by."""
    return np.maximum(np.sqrt(np.vecdot(rows, rows)), 1e-12)


def unit(rows: np.ndarray) -> np.ndarray:
    """Rows at length 1. A zero row stays zero."""
    return (rows / lengths(rows)[..., None]).astype(np.float32, copy=False)


def padded(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """Lists of entries as one array for `exclude`, filled up with -1."""
    sizes = np.fromiter(map(len, rows), int, len(rows))
    table = np.full((len(rows), sizes.max(initial=0)), -1)
    table[np.arange(table.shape[1]) < sizes[:, None]] = [entry for row in rows for entry in row]
    return table
