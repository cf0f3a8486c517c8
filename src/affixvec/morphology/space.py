"""The space in which offsets are compared, and how much of a mean offset is more than noise."""

from typing import NamedTuple, Self

import numpy as np

from affixvec.core.arrays import mean


class Space(NamedTuple):
    """Centres words, and evens out the directions in which offsets vary *within* a rule.

    The largest of those is word frequency, under which every rare affix looks like every other.
    """

    centre: np.ndarray
    whitening: np.ndarray

    @classmethod
    def fit(cls, words: np.ndarray, rules: list[tuple[np.ndarray, np.ndarray]]) -> Self:
        """From unit vectors, and each rule's source rows and target rows among them."""
        offsets = [words[b[:200]] - words[a[:200]] for a, b in rules]
        spread = np.concatenate([words[:0], *(offset - offset.mean(axis=0) for offset in offsets)])
        variance, axes = np.linalg.eigh(spread.T @ spread / max(len(spread), 1))
        return cls(mean(words), axes / np.sqrt(0.9 * variance + 0.1 * variance.mean() + 1e-6))

    def __call__(self, words: np.ndarray) -> np.ndarray:
        """Unit vectors in this space. A zero row, a word without a vector, stays zero."""
        placed = (words - self.centre) @ self.whitening
        placed[~words.any(axis=1)] = 0
        return placed


def signal(rows: np.ndarray) -> float:
    """The squared length of the rows' true mean: that of a small sample is mostly noise."""
    total, n = rows.sum(axis=0), len(rows)
    return float(total @ total - np.vdot(rows, rows)) / max(n * (n - 1), 1)
