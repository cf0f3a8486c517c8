"""Ridge regression from a word's character 3- to 6-grams to its vector."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from affixvec.parallel import in_parallel, spans
from affixvec.words import Words

_LENGTHS = range(3, 7)
_STRENGTH = 1.0
_STEPS = 10


def _hashes(words: Words) -> tuple[np.ndarray, np.ndarray]:
    """Every n-gram of every <word>, as the word's position and a 64-bit hash."""
    text = "".join([f"<{word}>" for word in words]).encode("utf-32-le", "replace")
    letters = np.frombuffer(text, np.uint32).astype(np.uint64)
    sizes = np.fromiter(map(len, words), int, len(words)) + 2
    word = np.repeat(np.arange(len(words)), sizes)
    hashes = np.zeros((len(letters), _LENGTHS.stop), np.uint64)
    for n in range(1, min(_LENGTHS.stop, len(letters) + 1)):
        end = len(letters) - n + 1
        hashes[:end, n] = hashes[:end, n - 1] * np.uint64(0x9E3779B97F4A7C15) + letters[n - 1 :]
    left = sizes.cumsum()[word] - np.arange(len(word))
    start, length = np.nonzero(left[:, None] >= np.array(_LENGTHS))
    return word[start], hashes[start, length + _LENGTHS.start]


@dataclass
class NgramModel:
    grams: np.ndarray  # hashes of the n-grams that at least two words have
    rarity: np.ndarray  # their inverse document frequencies
    weights: np.ndarray  # a row per n-gram

    @classmethod
    def fit(cls, words: Words, targets: np.ndarray) -> Self:
        """`targets` has a centred row per word."""
        grams, counts = np.unique(_hashes(words)[1], return_counts=True)
        rarity = np.log1p(len(words) / counts[counts > 1]).astype(np.float32)
        model = cls(
            grams[counts > 1], rarity, np.empty((len(rarity), targets.shape[1]), np.float32)
        )
        x = model._features(words)[0]
        transposed = x.T.tocsr()
        columns = spans(targets.shape[1], 50)
        solved = in_parallel(lambda some: _ridge(x, transposed, targets[:, some].copy()), columns)
        for some, weights in zip(columns, solved, strict=True):
            model.weights[:, some] = weights
        return model

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.grams)

    def _features(self, words: Words) -> tuple[csr_array, np.ndarray]:
        word, hashes = _hashes(words)
        gram = self._index.get_indexer(hashes)
        total = np.bincount(word, minlength=len(words))
        word, gram = word[gram >= 0], gram[gram >= 0]
        known = np.bincount(word, minlength=len(words))
        values = self.rarity[gram] / np.sqrt(np.bincount(word, self.rarity[gram] ** 2))[word]
        parts = (
            values.astype(np.float32),
            gram.astype(np.int32),
            np.append(0, known.cumsum()).astype(np.int32),
        )
        return csr_array(parts, (len(words), len(self.grams))), known / np.maximum(total, 1)

    def __call__(self, words: Words) -> tuple[np.ndarray, np.ndarray]:
        """The centred estimates, and the share of each word's n-grams that are known."""
        x, share = self._features(words)
        return x @ self.weights, share


def _ridge(x: csr_array, transposed: csr_array, y: np.ndarray) -> np.ndarray:
    """Xᵀ (X Xᵀ + λI)⁻¹ Y, by conjugate gradients on all columns at once."""
    dual, direction, error = np.zeros_like(y), y.copy(), np.vdot(y, y)
    for _ in range(_STEPS):
        if error < 1e-12:
            break
        image = x @ (transposed @ direction) + _STRENGTH * direction
        step = error / np.vdot(direction, image)
        dual += step * direction
        y -= step * image
        previous, error = error, np.vdot(y, y)
        direction = y + error / previous * direction
    return transposed @ dual
