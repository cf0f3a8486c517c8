"""Step 4 of the paper: one matrix X per rule, with A X = B."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from affixvec.core import limits
from affixvec.core.threads import in_parallel, progress
from affixvec.core.vectors import Vectors
from affixvec.errors import InputError


def solve(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The minimum-norm least-squares X = A⁺B, through the smaller of A's two Gram matrices."""
    a = a.astype(np.float64)
    if len(a) <= a.shape[1]:
        return a.T @ _divided(a @ a.T, b)
    return _divided(a.T @ a, a.T @ b)


def _divided(gram: np.ndarray, right: np.ndarray) -> np.ndarray:
    """gram⁺ right. Cholesky's pivots show the usual case, in which a plain solve does it."""
    with suppress(np.linalg.LinAlgError):
        pivots = np.linalg.cholesky(gram).diagonal()
        if pivots.min() > 1e-4 * pivots.max():
            return np.linalg.solve(gram, right)
    return np.linalg.pinv(gram, 1e-12, hermitian=True) @ right


@dataclass(frozen=True)
class Matrices:
    """Each rule's matrix, solved when it is asked for: the pairs take far less room."""

    pairs: np.ndarray  # three rows: the rule, in order, and the entries of a and of b
    vectors: Vectors

    @classmethod
    def of(cls, pairs: pd.DataFrame, vectors: Vectors) -> Matrices:
        return cls(pairs[["rule", "entry_a", "entry_b"]].to_numpy(np.int32).T.copy(), vectors)

    def __getitem__(self, rule: int) -> np.ndarray:
        a, b = self.pairs[
            1:, slice(*self.pairs[0].searchsorted(np.array([rule, rule + 1], np.int32)))
        ]
        return solve(self.vectors.unit(a), self.vectors.unit(b)).astype(np.float32)


def fit_operators(pairs: pd.DataFrame, vectors: Vectors) -> np.ndarray:
    """An array of rules × dimensions × dimensions, from unit vectors."""
    rules = pairs["rule"].nunique()
    shape = (rules, vectors.dimensions, vectors.dimensions)
    if (size := 4 * np.prod(shape)) > limits.OPERATOR_BYTES:
        raise InputError(
            f"{rules:,} rules would need {size / 2**30:,.1f} GB of matrices, over the limit "
            f"of {limits.OPERATOR_BYTES >> 30} GB: raise rules.min_pairs or rules.min_frequency"
        )
    solved = in_parallel(Matrices.of(pairs, vectors).__getitem__, range(rules))
    operators = np.empty(shape, np.float32)
    for rule, matrix in enumerate(progress("Fitting operators", solved, total=rules)):
        operators[rule] = matrix
    return operators
