"""Numbers and symbols, by the known tokens of their shape: 47.35% by 47.5%, an emoji by others."""

from typing import NamedTuple

import numpy as np
import regex

from affixvec.core.arrays import lengths, unit
from affixvec.core.vectors import Vectors
from affixvec.core.words import fold

# Google News writes each digit of a longer number as #.
_DIGIT = regex.compile(r"\p{Nd}|#(?=\W*#)|(?<=#\W*)#")
_SYMBOL = regex.compile(r"\p{So}")
_SHAPED = regex.compile(r"\p{Nd}|##|^\p{So}$")
_KEY = "S32"
_AROUND = np.arange(-4, 4)


def has_shape(token: str) -> bool:
    return not token.isalpha() and bool(_SHAPED.search(token))


def _keys(tokens: list[str]) -> np.ndarray:
    """47.35% sorts as 0.0%, then as 00.00%, and then as itself."""
    fine = [_SYMBOL.sub("*", _DIGIT.sub("0", fold(token))) for token in tokens]
    keys = [
        f"{regex.sub('0+', '0', s)}\1{s}\1{token}" for s, token in zip(fine, tokens, strict=True)
    ]
    return np.array([key.encode(errors="replace") for key in keys], _KEY)


def _coarse(keys: np.ndarray) -> np.ndarray:
    return np.array([key.partition(b"\1")[0] for key in keys.tolist()], _KEY)


class Shapes(NamedTuple):
    keys: np.ndarray  # sorted
    entries: np.ndarray

    @classmethod
    def of(cls, vectors: Vectors) -> Shapes:
        rows = [i for i, word in enumerate(vectors.words) if len(word) < 24 and has_shape(word)]
        entries, first = np.unique(vectors.entries[rows], return_index=True)
        keys, kept = np.unique(_keys([vectors.words[rows[i]] for i in first]), return_index=True)
        return cls(keys, entries[kept])

    def _around(self, tokens: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each token's neighbours in the order of the keys, and which of them have its shape."""
        keys = _keys(tokens)
        near = self.keys.searchsorted(keys)[:, None] + _AROUND
        alike = (near >= 0) & (near < len(self.keys))
        alike[alike] = _coarse(self.keys[near[alike]]) == _coarse(keys)[np.nonzero(alike)[0]]
        return near, alike

    def knows(self, tokens: list[str]) -> np.ndarray:
        return self._around(tokens)[1].sum(axis=1) > 1

    def __call__(self, tokens: list[str], vectors: Vectors) -> tuple[np.ndarray, np.ndarray]:
        """The mean of each token's neighbours, and the cosine to expect; 0 without neighbours."""
        near, alike = self._around(tokens)
        total = np.zeros((len(tokens), vectors.dimensions), np.float32)
        for place, usable in zip(near.T, alike.T, strict=True):
            total[usable] += vectors.unit(self.entries[place[usable]])
        # If n vectors have the mean cosine r to each other, one more has n r / |sum| to their sum.
        n, length = alike.sum(axis=1), lengths(total)
        expected = (length**2 - n) / np.maximum(n - 1, 1) / length
        return unit(total), np.where(n > 1, expected.clip(0.01), 0.3 * n)
