"""A batch of words as one array, so that millions of their pieces can be looked up at once.

A string's hash is Σ letterᵢ · Pⁱ modulo 2⁶⁴. That of any piece follows from two running sums, and
that of joined pieces from their own, so no candidate is ever spelled out.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from affixvec.core import limits
from affixvec.core.arrays import runs, take_or
from affixvec.core.words import Words

_P = 0x9E3779B97F4A7C15


def _powers(base: int, number: int) -> np.ndarray:
    powers = np.full(number + 1, base, np.uint64)
    powers[0] = 1
    return powers.cumprod()


_JOINS = _powers(_P, 4 * limits.WORD_LENGTH)


class Pieces(NamedTuple):
    """Stretches of `Letters`, each with the number of its word."""

    word: np.ndarray
    start: np.ndarray
    stop: np.ndarray

    @property
    def size(self) -> np.ndarray:
        return self.stop - self.start

    def take(self, rows: np.ndarray) -> Pieces:
        return Pieces(self.word[rows], self.start[rows], self.stop[rows])

    def each(self, first: int, last: np.ndarray) -> tuple[Pieces, np.ndarray]:
        """Every piece once for each number from `first` to its `last`, and those numbers."""
        times = np.maximum(last - first + 1, 0)
        repeated = Pieces(*(column.repeat(times) for column in self))
        return repeated, runs(np.full_like(times, first), times)


class Letters:
    def __init__(self, words: Words) -> None:
        self.text = words
        sizes = np.fromiter(map(len, words), int, len(words))
        self.words = Pieces(np.arange(len(words)), sizes.cumsum() - sizes, sizes.cumsum())
        codes = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
        self.codes = codes
        self._powers = _powers(_P, len(codes))
        self._inverses = _powers(pow(_P, -1, 1 << 64), len(codes))
        terms = (codes + 1) * self._powers[: len(codes)]
        self._sums = np.cumulative_sum(terms, include_initial=True)

    def hash(self, start: np.ndarray, stop: np.ndarray) -> np.ndarray:
        return (self._sums[stop] - self._sums[start]) * self._inverses[start]

    def hashes(self) -> np.ndarray:
        """Of the whole words."""
        return self.hash(self.words.start, self.words.stop)

    def swapped(self, words: Pieces, at: np.ndarray) -> np.ndarray:
        """Of each word with its letters `at` and `at + 1` exchanged."""
        first, second = (self.codes[words.start + at + i].astype(np.uint64) for i in (0, 1))
        return self.hash(words.start, words.stop) + (second - first) * (_JOINS[at] - _JOINS[at + 1])

    def initials(self) -> np.ndarray:
        return self.hash(self.words.start, np.minimum(self.words.start + 1, self.words.stop))

    def sets(self) -> np.ndarray:
        """Each word's set of letters as 64 bits, by their code points modulo 64."""
        at = np.arange(len(self._sums) - 1)
        found = np.zeros(len(self.text), np.uint64)
        np.bitwise_or.at(
            found,
            self.words.word.repeat(self.words.size),
            np.uint64(1) << self.hash(at, at + 1) % np.uint64(64),
        )
        return found

    def join(self, first: np.ndarray, size: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The hash of two strings joined, from their hashes and the size of the first."""
        return first + _JOINS.take(size, mode="clip") * second


def common_letters(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Between two `Letters.sets`, the share of their letters that both have."""
    return np.bitwise_count(first & second) / np.bitwise_count(first | second).clip(1)


@dataclass
class Table:
    """A mapping from hashes to numbers."""

    keys: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray, values: np.ndarray) -> Table:
        """Of equal keys, the first counts."""
        first = ~pd.Index(keys).duplicated()
        return cls(keys[first], values[first])

    @cached_property
    def _index(self) -> tuple[pd.Index, np.ndarray]:
        present = np.zeros(8 << len(self.keys).bit_length(), bool)
        present[_slot(self.keys, present)] = True
        index = pd.Index(self.keys)
        index.get_indexer(self.keys[:1])  # builds its table, which threads must not race to do
        return index, present

    def __call__(self, keys: np.ndarray) -> np.ndarray:
        """The value of each key, or -1."""
        index, present = self._index
        found = np.full(len(keys), -1)
        hopeful = np.flatnonzero(present[_slot(keys, present)])  # most are absent, and end here
        found[hopeful] = take_or(self.values, index.get_indexer(keys[hopeful]), -1)
        return found


def scrambled(hashes: np.ndarray) -> np.ndarray:
    """With high bits that depend on all letters, the first too."""
    return hashes * np.uint64(_P)


def _slot(keys: np.ndarray, slots: np.ndarray) -> np.ndarray:
    """The number of slots is a power of two."""
    return (scrambled(keys) >> np.uint64(65 - len(slots).bit_length())).view(np.int64)
