"""Choose among edits as the words that end most like a word do: hug, hugged; so wug, wugged."""

from typing import NamedTuple

import numpy as np

from affixvec.core.hashing import Letters
from affixvec.morphology.constants import CONSTANTS

_PRIOR = 2  # words' worth of belief in the shorter ending
_MIX = np.uint64(0xD6E8FEB86659FD93)


def _ending(letters: Letters, word: np.ndarray, size: int) -> np.ndarray:
    """The hash of each word's last letters. A shorter word counts whole, apart from endings."""
    _, start, stop = letters.words.take(word)
    return letters.hash(np.maximum(stop - size, start), stop) + np.array([size], np.uint64) * _MIX


def _keyed(ending: np.ndarray, number: np.ndarray | int) -> np.ndarray:
    return (ending ^ (np.asarray(number).astype(np.uint64) * _MIX >> np.uint64(3))) * _MIX


class Endings(NamedTuple):
    """How often each choice was made after each ending. A `group` is one set of rival choices."""

    keys: np.ndarray  # sorted hashes: of an ending with a choice, or with a group
    counts: np.ndarray

    @classmethod
    def fit(
        cls,
        letters: Letters,
        word: np.ndarray,
        choice: np.ndarray,
        group: np.ndarray | int = 0,
        longest: int = CONSTANTS.ending_letters,
    ) -> Endings:
        found = []
        for size in range(longest + 1):
            ending = _ending(letters, word, size)
            totals, which, number = np.unique(
                _keyed(ending, -1 - group), return_inverse=True, return_counts=True
            )
            # An ending of a single word tells of that word only.
            keys, counts = np.unique(_keyed(ending, choice)[number[which] > 1], return_counts=True)
            found += [(totals[number > 1], number[number > 1]), (keys, counts)]
        keys, counts = map(np.concatenate, zip(*found, strict=True))
        order = keys.argsort()
        return cls(keys[order], counts[order].astype(np.float32))

    def _counted(self, keys: np.ndarray) -> np.ndarray:
        if not len(self.keys):
            return np.zeros(len(keys), np.float32)
        order, at = keys.argsort(), np.empty(len(keys), int)
        at[order] = self.keys.searchsorted(keys[order]).clip(max=len(self.keys) - 1)
        return self.counts[at] * (self.keys[at] == keys)

    def __call__(
        self, letters: Letters, word: np.ndarray, choice: np.ndarray, group: np.ndarray | int = 0
    ) -> np.ndarray:
        """The probability of `choice[i]` for `word[i]`, refined by ever longer endings."""
        p, rows = np.zeros(len(word), np.float32), np.arange(len(word))
        group = np.broadcast_to(group, len(word))
        for size in range(CONSTANTS.ending_letters + 1):
            ending = _ending(letters, word[rows], size)
            total = self._counted(_keyed(ending, -1 - group[rows]))
            rows, ending, total = rows[total > 0], ending[total > 0], total[total > 0]
            p[rows] = (self._counted(_keyed(ending, choice[rows])) + _PRIOR * p[rows]) / (
                total + _PRIOR
            )
        return p
