"""Two views of the vectors, both fitted on the offsets b - a of the largest rules' pairs."""

from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import group_means, mean, unit
from affixvec.core.vectors import Vectors
from affixvec.morphology.constants import CONSTANTS


class Spaces(NamedTuple):
    centre: np.ndarray  # of the unit vectors
    to_grammar: np.ndarray  # keeps what differs between rules, and damps what varies within one
    to_meaning: np.ndarray  # damps all that inflection changes

    @classmethod
    def fit(cls, centre: np.ndarray, offsets: np.ndarray, rule: np.ndarray) -> Spaces:
        usual = group_means(rule, offsets)[rule]
        within = _whitening(offsets - usual)
        variance, axes = np.linalg.eigh(within.T @ _covariance(usual) @ within)
        top = slice(-CONSTANTS.grammar_dimensions, None)
        signal = variance[top].clip(0)
        to_grammar = within @ axes[:, top] * np.sqrt(signal / (signal + 1))
        return cls(centre, to_grammar.astype(np.float32), _whitening(offsets).astype(np.float32))

    def with_meaning_from(self, offsets: np.ndarray) -> Spaces:
        return self._replace(to_meaning=_whitening(offsets).astype(np.float32))

    def grammar(self, centred: np.ndarray) -> np.ndarray:
        return centred @ self.to_grammar

    def meaning(self, centred: np.ndarray) -> np.ndarray:
        return unit(centred @ self.to_meaning)


def centre_of(vectors: Vectors, entries: np.ndarray) -> np.ndarray:
    """The mean unit vector of the frequent words. Few words have no mean to speak of."""
    entries = entries[entries >= 0][:100_000]
    return mean(vectors.unit(entries[:: 1 + len(entries) // 20_000])) * (len(entries) > 50)


def centred(vectors: Vectors, entries: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Unit vectors less their common part, at length 1 again. Entry -1 gives zero."""
    return unit(vectors.unit(entries) - centre) * (entries >= 0)[..., None]


def _covariance(rows: np.ndarray) -> np.ndarray:
    return (rows.T @ rows).astype(float) / max(len(rows), 1)


def _whitening(rows: np.ndarray) -> np.ndarray:
    """Σ^-½, with Σ shrunk toward a sphere."""
    variance, axes = np.linalg.eigh(_covariance(rows))
    variance = variance.clip(0) + CONSTANTS.shrinkage * (variance.mean() - variance.clip(0))
    return axes / np.sqrt(variance + 1e-6)
