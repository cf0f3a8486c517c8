"""Small operations on arrays that numpy lacks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np


def lengths(rows: np.ndarray) -> np.ndarray:
    """Safe to divide by."""
    return np.maximum(np.sqrt(np.vecdot(rows, rows)), 1e-12)


def unit(rows: np.ndarray) -> np.ndarray:
    """Rows at length 1. A zero row stays zero."""
    return (rows / lengths(rows)[..., None]).astype(np.float32, copy=False)


def mean(rows: np.ndarray) -> np.ndarray:
    """Zero where there are no rows."""
    return rows.sum(axis=0) / max(len(rows), 1)


def spans(length: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]


def take_or(values: np.ndarray, rows: np.ndarray, missing: float) -> np.ndarray:
    """`values[rows]`, with `missing` where a row is -1. It has the type of `values`."""
    found = values[rows] if len(values) else np.empty(rows.shape, values.dtype)
    found[rows < 0] = missing
    return found


def runs(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The ranges start, ..., start + size - 1, one after the other."""
    return np.repeat(starts - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())


def groups(labels: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Each distinct label, with its positions."""
    order = labels.argsort(kind="stable")
    distinct, starts = np.unique(labels[order], return_index=True)
    return zip(distinct.tolist(), np.split(order, starts[1:]), strict=False)


def places(labels: np.ndarray) -> np.ndarray:
    """For sorted labels, how many equal ones stand before each."""
    return np.arange(len(labels)) - labels.searchsorted(labels)


def best_few(labels: np.ndarray, merit: np.ndarray, number: int) -> np.ndarray:
    """The positions of each label's best few, by label and then best first."""
    order = np.lexsort((-merit, labels))
    return order[places(labels[order]) < number]


def padded(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """Lists as one array, filled up with -1."""
    sizes = np.fromiter(map(len, rows), int, len(rows))
    table = np.full((len(rows), sizes.max(initial=0)), -1)
    table[np.arange(table.shape[1]) < sizes[:, None]] = [entry for row in rows for entry in row]
    return table


def group_means(
    labels: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray | None = None,
    size: int = 0,
    among: np.ndarray | None = None,
) -> np.ndarray:
    """Per label, the weighted mean of its rows, or of `rows[among]`. Zero for an unused label."""
    weights = np.ones(len(labels)) if weights is None else weights
    totals, order = np.bincount(labels, weights, size), labels.argsort(kind="stable")
    shares = (weights / np.maximum(totals, 1e-9)[labels])[order]
    return weighted_sums(
        labels[order], shares, rows, len(totals), order if among is None else among[order]
    )


def group_max(labels: np.ndarray, values: np.ndarray, size: int, initial: float = 0) -> np.ndarray:
    found = np.full(size, initial, values.dtype)
    np.maximum.at(found, labels, values)
    return found


class Bytes(NamedTuple):
    """Fitted weights at a byte each: row i is `values[i] * scale[i]`. The error is under 1%."""

    values: np.ndarray
    scale: np.ndarray

    @classmethod
    def of(cls, rows: np.ndarray) -> Bytes:
        columns = tuple(range(1, rows.ndim))
        scale = (np.abs(rows).max(axis=columns, keepdims=True) / 127).clip(1e-30)
        return cls(np.rint(rows / scale).astype(np.int8), scale.ravel().astype(np.float32))


def weighted_sums(
    labels: np.ndarray,
    weights: np.ndarray,
    rows: np.ndarray,
    size: int,
    among: np.ndarray | None = None,
) -> np.ndarray:
    """For sorted labels under `size`: the weighted sum of each one's rows, or of `rows[among]`."""
    from scipy.sparse import csr_array

    columns = np.arange(len(labels)) if among is None else among
    parts = weights.astype(np.float32), columns, labels.searchsorted(np.arange(size + 1))
    return csr_array(parts, (size, len(rows))) @ rows
