"""One operator per family: b ≈ kept · a + (a · axes) W + bias, with an L2 penalty on W.

`axes` are the embedding's main directions. With few pairs an operator is little more than their
mean offset; with many it bends to each word. The strength of the penalty is the one with the least
leave-one-out error, which has a closed form.
"""

from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import Bytes, groups, mean, spans, unit
from affixvec.core.threads import in_parallel
from affixvec.core.vectors import Vectors
from affixvec.morphology.constants import CONSTANTS


class Operator(NamedTuple):
    kept: float
    weights: np.ndarray
    bias: np.ndarray
    strength: float
    quality: float  # mean cosine between a left-out pair's prediction and its true vector


def fit_operator(a: np.ndarray, b: np.ndarray, axes: np.ndarray) -> Operator:
    """From unit vectors, a row per pair; at least two pairs."""
    x, y = a - a.mean(axis=0), b - b.mean(axis=0)
    kept = float((np.vdot(x, y) + 1) / (np.vdot(x, x) + 1))
    x, y = x @ axes, y - kept * x
    variance, rotation = np.linalg.eigh(x.T @ x)
    z = x @ rotation
    projected, tested, trials = z.T @ y, slice(None, None, 1 + len(x) // 100), []
    for strength in CONSTANTS.operator_penalties:
        shrunk = z[tested] / (variance + strength)
        leverage = np.vecdot(shrunk, z[tested]) + 1 / len(x)
        errors = (y[tested] - shrunk @ projected) / (1 - leverage[:, None])
        trials.append((float(np.vecdot(unit(b[tested] - errors), b[tested]).mean()), strength))
    quality, strength = max(trials)
    weights = rotation / (variance + strength) @ projected
    bias = b.mean(axis=0) - kept * a.mean(axis=0) - a.mean(axis=0) @ axes @ weights
    return Operator(kept, weights, bias, strength, quality)


class Operators(NamedTuple):
    """The `axes`, and then the fields of `Operator` with a row per family."""

    axes: np.ndarray
    kept: np.ndarray
    weights: Bytes
    bias: np.ndarray
    strength: np.ndarray
    quality: np.ndarray

    @classmethod
    def fit(cls, vectors: Vectors, a: np.ndarray, b: np.ndarray, family: np.ndarray) -> Operators:
        """From pairs of entries in the even families. The odd ones lead from b to a."""
        sample = vectors.unit(np.unique(np.concatenate([a, b])[:: 1 + len(a) // 10_000]))
        sample -= mean(sample)
        axes = np.linalg.eigh(sample.T @ sample)[1][:, -CONSTANTS.operator_axes :].copy()
        pairs = [rows[: CONSTANTS.operator_pairs] for _, rows in groups(family)]
        size, shape = 2 * len(pairs), axes.T.shape
        kept, strength, quality = np.empty((3, size), np.float32)
        weights = Bytes(np.empty((size, *shape), np.int8), np.empty(size, np.float32))
        bias = np.empty((size, vectors.dimensions), np.float32)

        def fit_some(span: slice) -> None:
            for i in range(span.start, span.stop):
                ends = vectors.unit(a[pairs[i]]), vectors.unit(b[pairs[i]])
                for f, (source, target) in enumerate((ends, ends[::-1]), 2 * i):
                    kept[f], w, bias[f], strength[f], quality[f] = fit_operator(
                        source, target, axes
                    )
                    (weights.values[f],), (weights.scale[f],) = Bytes.of(w[None])

        list(in_parallel(fit_some, spans(len(pairs), 8)))
        return cls(axes, kept, weights, bias, strength, quality)

    def __call__(self, family: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Each unit row under its own family's operator."""
        inputs = rows @ self.axes * self.weights.scale[family, None]
        moved = rows * self.kept[family, None]
        moved += self.bias[family]
        for f, some in groups(family):
            moved[some] += inputs[some] @ self.weights.values[f].astype(np.float32)
        return unit(moved)
