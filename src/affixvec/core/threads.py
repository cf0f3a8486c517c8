"""Work on all cores, with results that do not depend on their number.

BLAS rounds differently when it splits a product among threads. So BLAS gets one thread, the caller
cuts the work into pieces of a fixed size, and the pieces run side by side.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import chain, islice
from typing import Any

import numpy as np  # (also loads the BLAS that the controller looks for)
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from affixvec.core.arrays import spans


def cores() -> int:
    """The cores at hand. Snakemake sets OMP_NUM_THREADS to a job's share."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    usable = os.process_cpu_count() or 1
    return min(int(given), usable) if given.isdigit() and int(given) else usable


@cache
def _controller() -> ThreadpoolController:
    return ThreadpoolController()


class _BlasLimit:
    """The limit holds for the whole process: the first caller sets it and the last one lifts it."""

    def __init__(self) -> None:
        self.lock, self.users, self.limit = threading.RLock(), 0, ExitStack()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self.lock:
            if not self.users:
                self.limit.enter_context(_controller().limit(limits=1, user_api="blas"))
            self.users += 1
        try:
            yield
        finally:
            with self.lock:
                self.users -= 1
                if not self.users:
                    self.limit.close()


one_blas_thread = _BlasLimit()


def progress[T](label: str, items: Iterable[T] | None = None, **options: Any) -> tqdm[T]:
    """A progress bar that appears only when the work turns out to be long."""
    interval = 0.5 if sys.stderr.isatty() else 30
    return tqdm(items, desc=label, delay=5, mininterval=interval, leave=False, **options)


def in_parallel[T, R](work: Callable[[T], R], pieces: Iterable[T]) -> Iterator[R]:
    """`map` on threads: in order, and reading only a few pieces ahead."""
    pieces, workers = iter(pieces), cores()
    first = list(islice(pieces, 2))
    with one_blas_thread():
        if workers == 1 or len(first) < 2:
            yield from map(work, chain(first, pieces))
            return
        with ThreadPoolExecutor(workers) as pool:
            yield from pool.map(work, chain(first, pieces), buffersize=2 * workers)


def in_batches[R](label: str, work: Callable[[Any], R], items: Any) -> list[R]:
    """`work` on stretches of a sequence: large ones, but at least two if that pays."""
    size = min(max((len(items) + 1) // 2, 512), 8192)
    batches = [items[span] for span in spans(len(items), size)]
    results = in_parallel(work, batches)
    return list(progress(label, results, total=len(batches)) if batches[2:] else results)


def by_rows(work: Callable[..., np.ndarray], *columns: np.ndarray, size: int = 8192) -> np.ndarray:
    """`work` on stretches of the columns, side by side, with its results joined."""
    starts = range(0, max(len(columns[0]), 1), size)
    pieces = in_parallel(lambda at: work(*(column[at : at + size] for column in columns)), starts)
    for at, piece in zip(starts, pieces, strict=True):
        if not at:  # filled piece by piece, so that the result is never there twice
            joined = np.empty((len(columns[0]), *piece.shape[1:]), piece.dtype)
        joined[at : at + size] = piece
    return joined


def row_products(table: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The dot product of rows `a[i]` and `b[i]`, for each i."""

    def products(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        small = range(0, max(len(a), 1), 256)  # to stay in cache
        return np.concatenate(
            [np.vecdot(table[a[i : i + 256]], table[b[i : i + 256]]) for i in small]
        )

    return by_rows(products, a, b, size=1 << 15)
