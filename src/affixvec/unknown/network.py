"""A small neural network from named features to one score, fitted to any loss."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from affixvec.morphology.scoring import Features
from affixvec.unknown.constants import CONSTANTS

# From the scores of all rows: the gradient of the loss by each of them.
Gradient = Callable[[np.ndarray], np.ndarray]


def _matrix(features: Features) -> np.ndarray:
    """A row per feature, and a last row of ones."""
    x = np.ones((len(features) + 1, len(next(iter(features.values())))), np.float32)
    for row, values in zip(x, features.values(), strict=False):
        row[:] = values
    return x


class Network(NamedTuple):
    """score = inner[0] · x + outer · max(inner[1:] · x, 0): a linear part and one hidden layer."""

    inner: np.ndarray
    outer: np.ndarray

    def __call__(self, features: Features) -> np.ndarray:
        sums = self.inner @ _matrix(features)
        return sums[0] + self.outer @ np.maximum(sums[1:], 0, out=sums[1:])

    @classmethod
    def fit(cls, features: Features, gradient: Gradient, units: int = 16) -> Network:
        """By Adam with weight decay, from a score of zero. A constant feature gets no weight."""
        x = _matrix(features)
        rows = max(x.shape[1], 1)
        standard = np.eye(len(x), dtype=np.float32)
        centre = x[:-1].sum(axis=1) / rows
        spread = np.sqrt(np.square(x[:-1] - centre[:, None]).sum(axis=1) / rows)
        standard[:-1, -1] = -centre
        standard[:-1] *= ((spread > 1e-4) / np.maximum(spread, 0.1))[:, None]
        x = standard @ x
        weights = np.random.default_rng(0).normal(0, len(x) ** -0.5, (units + 1, len(x) + 1))
        weights = weights.astype(np.float32)
        weights[0] = weights[:, -1] = 0
        inner, outer = weights[:, :-1], weights[1:, -1]
        slope, momentum, variance = (np.zeros_like(weights) for _ in range(3))
        for step in range(1, CONSTANTS.steps + 1):
            sums = inner @ x
            active = np.maximum(sums[1:], 0)
            by_score = gradient(sums[0] + outer @ active).astype(np.float32)
            slope[1:, -1] = active @ by_score
            np.multiply(active > 0, by_score, out=sums[1:])
            sums[0] = by_score
            slope[:, :-1] = sums @ x.T
            slope[1:, :-1] *= outer[:, None]
            slope += CONSTANTS.weight_decay * weights
            momentum += 0.2 * (slope - momentum)
            variance += max(1 / step, 0.02) * (slope**2 - variance)
            rate = CONSTANTS.learning_rate * min(1, 3 * (1 - step / CONSTANTS.steps))
            weights -= rate * momentum / (np.sqrt(variance) + 1e-8)
        return cls(inner @ standard, outer.copy())
