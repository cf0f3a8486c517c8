"""A truncated SVD of a large sparse matrix on all cores (Halko, Martinsson and Tropp 2011)."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from affixvec.arrays import spans
from affixvec.parallel import in_parallel, one_blas_thread

_ROUNDS = 4
_SPARE = 10  # further directions, which make the last wanted ones accurate
_ROWS = 2048


def _product(left: Any, right: np.ndarray) -> np.ndarray:
    product = np.empty((left.shape[0], right.shape[1]), np.float32)

    def fill(rows: slice) -> None:
        product[rows] = left[rows] @ right

    list(in_parallel(fill, spans(len(product), _ROWS)))
    return product


def _axes(tall: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The singular values and right singular vectors, largest first, from the Gram matrix."""
    blocks = (tall[rows].astype(float) for rows in spans(len(tall), _ROWS))
    squares, axes = np.linalg.eigh(sum(in_parallel(lambda block: block.T @ block, blocks)))
    return np.sqrt(np.maximum(squares[::-1], 1e-10 * squares[-1])), axes[:, ::-1]


def _orthonormal(tall: np.ndarray) -> np.ndarray:
    values, axes = _axes(tall)
    return _product(tall, (axes / values).astype(np.float32))


def truncated_svd(matrix: csr_array, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """U and S, with `rank` columns."""
    turned, shape = matrix.T.tocsr(), (matrix.shape[1], min(rank + _SPARE, *matrix.shape))
    with one_blas_thread():
        basis = np.random.default_rng(0).standard_normal(shape, np.float32)
        for _ in range(_ROUNDS):
            basis = _orthonormal(_product(turned, _orthonormal(_product(matrix, basis))))
        basis = _orthonormal(_product(matrix, basis))
        values, axes = _axes(_product(turned, basis))
        return _product(basis, axes[:, :rank].astype(np.float32)), values[:rank]
