"""Regularised operators: b ≈ a + offset + (a - centre) W, with an L2 penalty on W.

With few pairs the operator is just their mean offset; with many it bends to each word. The
strength of the penalty is the one with the least leave-one-out error, which has a closed form.
"""

from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import unit

STRENGTHS = (0.3, 1.0, 3.0, 10.0, 30.0, 100.0)


class Operator(NamedTuple):
    weights: np.ndarray  # W; or, where that is smaller, L above R, with W = Lᵀ R
    bias: np.ndarray
    strength: float
    quality: float  # mean cosine between a left-out pair's prediction and its true vector

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        weights, half = self.weights, len(self.weights) // 2
        whole = len(weights) == len(self.bias)
        moved = rows @ weights if whole else rows @ weights[:half].T @ weights[half:]
        moved += rows
        moved += self.bias
        return unit(moved)


def fit_operator(a: np.ndarray, b: np.ndarray) -> Operator:
    """From unit vectors, a row per pair; at least two pairs."""
    centre, offset = a.mean(axis=0), (b - a).mean(axis=0)
    x, y = a - centre, b - a - offset
    # The singular value decomposition of x, from its smaller Gram matrix: x = z @ axes.T
    if len(x) < x.shape[1]:
        variance, u = np.linalg.eigh(x @ x.T)
        axes = x.T @ (u[:, variance > 1e-4] / np.sqrt(variance[variance > 1e-4]))
    else:
        axes = np.linalg.eigh(x.T @ x)[1]
    z = x @ axes
    variance, projected = (z * z).sum(axis=0), z.T @ y
    tested = slice(None, None, max(1, len(x) // 300))
    trials = []
    for strength in STRENGTHS:
        shrunk = z[tested] / (variance + strength)
        leverage = np.vecdot(shrunk, z[tested]) + 1 / len(x)
        errors = (y[tested] - shrunk @ projected) / (1 - leverage[:, None])
        trials.append((float(np.vecdot(unit(b[tested] - errors), b[tested]).mean()), strength))
    quality, strength = max(trials)
    right = projected / (variance[:, None] + strength)
    weights = np.vstack([axes.T, right]) if 2 * len(right) < len(offset) else axes @ right
    return Operator(weights, offset - centre @ axes @ right, strength, quality)
