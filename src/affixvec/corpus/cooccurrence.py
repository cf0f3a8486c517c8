"""Count how often each word occurs near each other, in text that `corpus.write_tokens` made."""

from collections.abc import Iterable
from functools import reduce
from itertools import chain
from operator import add
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import coo_array, csr_array

from affixvec.core.threads import in_parallel, progress


def count_contexts(tokens: Path, words: pa.Array, window: int, positions: bool) -> csr_array:
    """Words × contexts. Windows stay inside a line, and rare words keep their place in them.

    With `positions`, context `slot * len(words) + j` is word j at the slot'th of the offsets
    -window, ..., -1, 1, ..., window. Without, it is just j.
    """
    shape = (len(words), len(words) * (2 * window if positions else 1))

    def count(text: list[bytes]) -> csr_array:
        lines = pc.ascii_split_whitespace(pc.ascii_rtrim_whitespace(pa.array(text, pa.string())))
        word = pc.index_in(lines.flatten(), words).fill_null(-1).to_numpy()
        line = pc.list_parent_indices(lines).to_numpy()
        rows, columns = [], []
        for offset in range(1, window + 1):
            left, right = word[:-offset], word[offset:]
            both = (line[:-offset] == line[offset:]) & (left >= 0) & (right >= 0)
            before, after = (
                len(words) * positions * slot for slot in (window - offset, window + offset - 1)
            )
            rows += [left[both], right[both]]
            columns += [right[both] + after, left[both] + before]
        cells = np.concatenate(rows), np.concatenate(columns)
        return coo_array((np.ones(len(cells[0]), np.uint32), cells), shape).tocsr()

    with tokens.open("rb") as file:
        batches = iter(lambda: file.readlines((32 << 20) // window), [])
        counted = progress("Counting contexts", in_parallel(count, batches), unit="block")
        return add_up(chain([csr_array(shape, dtype=np.uint32)], counted))


def add_up(matrices: Iterable[csr_array]) -> csr_array:
    return reduce(add, matrices)
