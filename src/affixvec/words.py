"""When two spellings are the same word: the one matching rule of the whole package.

A word matches, in this order: itself; itself in NFC with straight apostrophes; its lower-case
form; the first listed word that differs from it in case alone.
"""

import unicodedata
from collections.abc import Sequence
from zlib import crc32

import numpy as np

from affixvec.arrays import runs

Words = Sequence[str] | np.ndarray


def tidy(word: str) -> str:
    """NFC, with straight apostrophes."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", word.replace("’", "'").replace("ʼ", "'"))


def fold(word: str) -> str:
    return tidy(word).lower()


def _loose(word: str) -> str:
    """Also merges ß with ss, and ς with σ, as wordfreq stores its words."""
    return tidy(word).casefold()


def _hashes(words: Words) -> np.ndarray:
    # An ASCII word, as nearly all are, needs none of the calls.
    loose = [
        (w.lower().encode() if w.isascii() else _loose(w).encode(errors="replace")) for w in words
    ]
    return np.fromiter(map(crc32, loose), np.uint64, len(loose))


def recase(word: str, like: str) -> str:
    """Lower-case `word` in the case of `like`."""
    if len(like) > 1 and like.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if like[:1].isupper() else word


class WordIndex:
    """Finds words in a list. One sorted array, so it is saved and opened without any rebuilding."""

    def __init__(self, words: Sequence[str], keys: np.ndarray | None = None) -> None:
        self.words = words
        if keys is None:  # a word's hash in the high half, its position in the low half
            keys = np.sort(_hashes(words) << np.uint64(32) | np.arange(len(words), dtype=np.uint64))
        self.keys = keys

    def _alike(self, words: Words) -> list[list[int]]:
        lowest = _hashes(words) << np.uint64(32)
        start = self.keys.searchsorted(lowest)
        size = self.keys.searchsorted(lowest | np.uint64(0xFFFFFFFF), "right") - start
        positions = self.keys[runs(start, size)].astype(np.uint32).tolist()
        ends = size.cumsum().tolist()
        return [positions[begin:end] for begin, end in zip([0, *ends], ends, strict=False)]

    def loosely(self, words: Words) -> list[list[int]]:
        """For each word, the positions of all that could match it."""
        return [
            [i for i in alike if self.words[i] == word or _loose(self.words[i]) == _loose(word)]
            for word, alike in zip(words, self._alike(words), strict=True)
        ]

    def variants(self, words: Words) -> list[list[int]]:
        """For each word, the positions of all its spellings, in any case."""
        return [
            [i for i in alike if fold(self.words[i]) == folded]
            for folded, alike in zip(map(fold, words), self._alike(words), strict=True)
        ]

    def find(self, words: Words) -> np.ndarray:
        """For each word, the position of its best match, or -1."""
        pairs = zip(words, self._alike(words), strict=True)
        return np.array([self._best(word, alike) if alike else -1 for word, alike in pairs], int)

    def _best(self, word: str, alike: list[int]) -> int:
        spellings = [self.words[i] for i in alike]
        if word in spellings:
            return alike[spellings.index(word)]
        tidied = [tidy(spelling) for spelling in spellings]
        for wanted, among in (
            (tidy(word), tidied),
            (fold(word), tidied),
            (fold(word), [spelling.lower() for spelling in tidied]),
            (_loose(word), [spelling.casefold() for spelling in tidied]),
        ):
            if wanted in among:
                return alike[among.index(wanted)]
        return -1
