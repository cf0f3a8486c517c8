"""Ridge regression from a word's character 3- to 6-grams to its vector."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from affixvec.core.arrays import spans
from affixvec.core.hashing import Letters, Pieces, Table
from affixvec.core.threads import in_parallel
from affixvec.core.words import Words

_SHORTEST, _LONGEST = 3, 6
_TOLERANCE = 1e-3  # of the squared residual


def _hashes(words: Words) -> tuple[np.ndarray, np.ndarray]:
    """Every n-gram of every <word>, as the word's position and a hash."""
    letters = Letters([f"<{word}>" for word in words])
    (word, start, stop), skip = letters.words.each(0, letters.words.size - _SHORTEST)
    tails = Pieces(word, start + skip, stop)
    (word, start, _), size = tails.each(_SHORTEST, np.minimum(tails.size, _LONGEST))
    return word, letters.hash(start, start + size)


@dataclass
class NgramModel:
    grams: np.ndarray  # hashes of the n-grams that at least two words have
    rarity: np.ndarray  # their inverse document frequencies
    weights: np.ndarray  # a row per n-gram

    @classmethod
    def fit(cls, words: Words, targets: np.ndarray, strength: float) -> Self:
        """`targets` has a centred row per word."""
        grams, counts = np.unique(_hashes(words)[1], return_counts=True)
        rarity = np.log1p(len(words) / counts[counts > 1]).astype(np.float32)
        model = cls(
            grams[counts > 1], rarity, np.empty((len(rarity), targets.shape[1]), np.float32)
        )
        x = model._features(words)[0]
        transposed = x.T.tocsr()
        columns = spans(targets.shape[1], 50)
        solved = in_parallel(
            lambda c: _ridge(x, transposed, targets[:, c].copy(), strength), columns
        )
        for some, weights in zip(columns, solved, strict=True):
            model.weights[:, some] = weights
        return model

    @cached_property
    def _index(self) -> Table:
        return Table(self.grams, np.arange(len(self.grams)))

    def _features(self, words: Words) -> tuple[csr_array, np.ndarray]:
        word, hashes = _hashes(words)
        gram = self._index(hashes)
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


def _ridge(x: csr_array, transposed: csr_array, y: np.ndarray, strength: float) -> np.ndarray:
    """Xᵀ (X Xᵀ + λI)⁻¹ Y, by conjugate gradients on all columns at once."""
    dual, direction, error = np.zeros_like(y), y.copy(), np.vdot(y, y)
    enough = _TOLERANCE * error
    while error > enough:
        image = x @ (transposed @ direction) + strength * direction
        step = error / np.vdot(direction, image)
        dual += step * direction
        y -= step * image
        previous, error = error, np.vdot(y, y)
        direction = y + error / previous * direction
    return transposed @ dual
