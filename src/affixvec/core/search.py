"""The one search of the vocabulary: exact, blockwise, on all cores, in bounded memory.

For each block of entries the driver computes the cosines to a few *probes*. A method is a scorer
that turns those cosines into scores for its questions.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from affixvec.core.arrays import places, spans, unit
from affixvec.core.threads import in_parallel, progress
from affixvec.core.vectors import Vectors

# (cosines of probes × block, the score to beat per question) -> (questions, their scores × block).
# A scorer may leave out any question that it knows cannot beat its score in this block.
Scorer = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]

_CELLS = 1 << 17  # cosines in a block: about what a core's cache holds
_SCORES = 1 << 22  # the most in a block, where many questions share few probes
_FEW = 3  # up to so many probes, plain dot products are faster than a matrix product
_STRIPE = 1 << 14  # entries in one thread's piece of work, at least


class Best(NamedTuple):
    """Questions × k, best first. Where fewer than k entries qualify, the rest are -1."""

    entries: np.ndarray
    scores: np.ndarray

    @classmethod
    def empty(cls, questions: int, k: int = 1) -> Best:
        return cls(np.full((questions, k), -1), np.full((questions, k), -np.inf, np.float32))


def search(vectors: Vectors, probes: Any, scorer: Scorer, exclude: np.ndarray, best: Best) -> Best:
    """The best entries per question, other than those in that question's row of `exclude`.

    They take the places in `best` that they beat. Probes are unit rows, dense or sparse like the
    vectors. On a tie the earlier entry wins.
    """
    if not len(exclude):
        return best
    width = max(min(_CELLS // probes.shape[0], _SCORES // len(exclude)), 192)
    columns = None if vectors.dense else probes.T.tocsr()

    def scan(stripe: slice) -> Best:
        # Only earlier stripes have been merged into `best`, so what they reached is safe to beat.
        top = Best(np.full_like(best.entries, -1), best.scores.copy())
        for start in range(stripe.start, stripe.stop, width):
            block = slice(start, min(start + width, stripe.stop))
            rows = vectors.table[block]
            if columns is not None:
                cosines = (rows @ columns).T.toarray(order="C")
            elif len(probes) <= _FEW:
                cosines = np.ascontiguousarray(np.vecdot(rows[:, None], probes).T)
            else:
                cosines = probes @ rows.T
            cosines *= 1 / vectors.norms[block]
            _admit(top, *scorer(cosines, top.scores[:, -1]), start, exclude)
        return top

    stripes = spans(len(vectors.norms), max(width, _STRIPE))
    for new in progress("Searching", in_parallel(scan, stripes), total=len(stripes)):
        best = _merged(best, new.entries, np.where(new.entries < 0, -np.inf, new.scores))
    return best


def _admit(
    top: Best, rows: np.ndarray, scores: np.ndarray, start: int, exclude: np.ndarray
) -> None:
    """Move those of a block's scores into `top` that beat its worst."""
    better = scores.max(axis=1) > top.scores[rows, -1]
    if not better.any():
        return
    rows, scores, width = rows[better], scores[better], scores.shape[1]
    banned = exclude[rows] - start
    row, place = np.nonzero((banned >= 0) & (banned < width))
    scores[row, banned[row, place]] = -np.inf
    held, k = Best(top.entries[rows], top.scores[rows]), min(top.scores.shape[1], width)
    kth = scores.max(axis=1) if k == 1 else np.partition(scores, -k)[:, -k]
    least = np.maximum(kth, np.nextafter(held.scores[:, -1], np.inf))
    row, column = np.divmod(np.flatnonzero(scores >= least[:, None]), width)
    place = places(row)
    new = Best.empty(len(rows), place.max(initial=0) + 1)
    new.entries[row, place], new.scores[row, place] = start + column, scores[row, column]
    top.entries[rows], top.scores[rows] = _merged(held, *new)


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
    found = [
        search(vectors, unit(targets[b]), cosine, exclude[b], Best.empty(len(targets[b]), k))
        for b in batches
    ]
    return Best(*map(np.concatenate, zip(*found, strict=True)))
