"""Ridge regression from a word's character n-grams to its vector."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from affixvec.core.arrays import Bytes, spans, take_or, weighted_sums
from affixvec.core.hashing import Letters, Pieces, Table
from affixvec.core.threads import in_parallel
from affixvec.core.words import Words
from affixvec.morphology.scoring import Features
from affixvec.unknown.constants import CONSTANTS

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_TOLERANCE = 1e-3  # of the squared residual


def _hashes(words: Words) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every n-gram of every <word>: the word's position, its size and its hash."""
    letters, (shortest, longest) = Letters([f"<{word}>" for word in words]), CONSTANTS.ngram_sizes
    (word, start, stop), skip = letters.words.each(0, letters.words.size - shortest)
    tails = Pieces(word, start + skip, stop)
    (word, start, _), size = tails.each(shortest, np.minimum(tails.size, longest))
    return word, size, letters.hash(start, start + size)


def _tf_idf(word: np.ndarray, rarity: np.ndarray) -> np.ndarray:
    """Each word's values, at length 1."""
    return (rarity / np.sqrt(np.bincount(word, rarity**2))[word]).astype(np.float32)


class NgramModel(NamedTuple):
    grams: Table  # the n-grams that at least two words have
    rarity: np.ndarray  # their inverse document frequencies
    weights: Bytes  # a row per n-gram

    @classmethod
    def fit(cls, words: Words, targets: np.ndarray, penalty: float) -> NgramModel:
        """`targets` has a centred row per word."""
        from scipy.sparse import csr_array

        word, _, hashes = _hashes(words)
        distinct, counts = np.unique(hashes, return_counts=True)
        rarity = np.log1p(len(words) / counts[counts > 1]).astype(np.float32)
        grams = Table(distinct[counts > 1], np.arange(len(rarity), dtype=np.int32))
        gram = grams(hashes).astype(np.int32)
        word, gram = word[gram >= 0].astype(np.int32), gram[gram >= 0]
        x = csr_array((_tf_idf(word, rarity[gram]), (word, gram)), (len(words), len(rarity)))
        transposed = x.T.tocsr()
        solved = in_parallel(
            lambda columns: _ridge(x, transposed, targets[:, columns].copy(), penalty),
            spans(targets.shape[1], 50),
        )
        return cls(grams, rarity, Bytes.of(np.hstack(list(solved))))

    def __call__(self, words: Words) -> tuple[np.ndarray, Features]:
        """The centred estimates, and how unusual each word's n-grams are."""
        word, size, hashes = _hashes(words)
        gram, shortest = self.grams(hashes), CONSTANTS.ngram_sizes[0]
        sizes = range(shortest, CONSTANTS.ngram_sizes[1] + 1)
        cell, cells = (size - shortest) * len(words) + word, len(sizes) * len(words)
        surprise = take_or(self.rarity, gram, self.rarity.max(initial=0) + 2)
        unusual = np.bincount(cell, surprise, cells) / np.bincount(cell, None, cells).clip(1)
        features = {
            f"unusual_{n}grams": x
            for n, x in zip(sizes, unusual.reshape(len(sizes), -1), strict=True)
        }
        word, gram = word[gram >= 0], gram[gram >= 0]
        values = _tf_idf(word, self.rarity[gram]) * self.weights.scale[gram]
        column, used = pd.factorize(gram)
        rows = self.weights.values[used].astype(np.float32)
        return weighted_sums(word, values, rows, len(words), column), features


def _ridge(x: csr_array, transposed: csr_array, y: np.ndarray, penalty: float) -> np.ndarray:
    """Xᵀ (X Xᵀ + λI)⁻¹ Y, by conjugate gradients on all columns at once."""
    dual, direction, error = np.zeros_like(y), y.copy(), np.vdot(y, y)
    enough = _TOLERANCE * error
    while error > enough:
        image = x @ (transposed @ direction) + penalty * direction
        step = error / np.vdot(direction, image)
        dual += step * direction
        y -= step * image
        previous, error = error, np.vdot(y, y)
        direction = y + error / previous * direction
    return transposed @ dual
