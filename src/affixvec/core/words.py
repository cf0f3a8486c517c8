"""When two spellings are the same word: the one matching rule of the whole package.

A word matches, in this order: itself; itself in NFC with straight apostrophes; its lower-case
form; the first listed word that differs from it in case alone.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any
from zlib import crc32

import numpy as np

from affixvec.core.arrays import runs
from affixvec.errors import InputError, examples

Words = Sequence[str] | np.ndarray


def tidy(word: str) -> str:
    """NFC, with straight apostrophes."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", word.replace("’", "'").replace("ʼ", "'"))


def fold(word: str) -> str:
    """In lower case. Python would give İ a second dot."""
    return word.lower() if word.isascii() else tidy(word).replace("İ", "i").lower()


def _loose(word: str) -> str:
    """Also merges ß with ss, and ς with σ, as wordfreq stores its words."""
    return fold(word).casefold()


def _hashes(words: Words) -> np.ndarray:
    # An ASCII word, as nearly all are, needs none of the calls.
    loose = [
        (w.lower().encode() if w.isascii() else _loose(w).encode(errors="replace")) for w in words
    ]
    return np.fromiter(map(crc32, loose), np.uint64, len(loose))


def listed(words: Any) -> list[str]:
    """The words of a list, an array, a Series, or a DataFrame's one column of words."""
    if isinstance(words, str):
        raise TypeError(f"expected a list of words, not the single string {words!r}")
    if hasattr(words, "columns"):  # iterating over a DataFrame would give its column names
        names = list(words.columns)
        if len(names) != 1 and "word" not in names:
            raise InputError(f"expected one column of words, not {examples(names)}: choose one")
        words = words["word" if "word" in names else names[0]]
    words = list(words)
    if not set(map(type, words)) <= {str, np.str_} and (
        others := [word for word in words if not isinstance(word, str)]
    ):
        hint = "pandas reads null and nan as missing unless keep_default_na=False"
        raise InputError(f"words must be strings, not {examples(others)} ({hint})")
    return words


def storable(words: Any) -> list[str]:
    """Like `listed`, for words that go into tables and files, which hold only valid text."""
    words = listed(words)
    try:
        "".join(words).encode()
    except UnicodeEncodeError:
        faulty = [word for word in words if re.search("[\ud800-\udfff]", word)]
        cause = f"not valid text (a lone surrogate, from wrong decoding): {examples(faulty)}"
        raise InputError(cause) from None
    return words


def shared_start(a: str, b: str) -> int:
    """How many letters two words have in common at their start."""
    shared = 0
    for x, y in zip(a, b, strict=False):
        if x != y:
            break
        shared += 1
    return shared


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

    def _alike(self, words: Words) -> Iterator[tuple[int, list[int]]]:
        """For each word that has any, the positions of the words with its hash."""
        lowest = _hashes(words) << np.uint64(32)
        order = lowest.argsort()  # sorted keys are found several times faster
        start = self.keys.searchsorted(lowest[order])
        size = self.keys.searchsorted(lowest[order] | np.uint64(0xFFFFFFFF), "right") - start
        positions = self.keys[runs(start, size)].astype(np.uint32).tolist()
        ends = size[size > 0].cumsum().tolist()
        for i, begin, end in zip(order[size > 0].tolist(), [0, *ends], ends, strict=False):
            yield i, positions[begin:end]

    def variants(self, words: Words) -> list[list[int]]:
        """For each word, the positions of all its spellings, in any case."""
        found: list[list[int]] = [[] for _ in words]
        for at, alike in self._alike(words):
            found[at] = [i for i in alike if fold(self.words[i]) == fold(words[at])]
        return found

    def find(self, words: Words) -> np.ndarray:
        """For each word, the position of its best match, or -1."""
        found = np.full(len(words), -1)
        for at, alike in self._alike(words):
            found[at] = self._best(words[at], alike)
        if dotless := [i for i in np.flatnonzero(found < 0).tolist() if "I" in words[i]]:
            found[dotless] = self.find([words[i].replace("I", "ı") for i in dotless])
        return found

    def _best(self, word: str, alike: list[int]) -> int:
        spellings = [self.words[i] for i in alike]
        if word in spellings:
            return alike[spellings.index(word)]
        tidied = [tidy(spelling) for spelling in spellings]
        for wanted, among in (
            (tidy(word), tidied),
            (fold(word), tidied),
            (fold(word), list(map(fold, tidied))),
            (_loose(word), list(map(_loose, tidied))),
        ):
            if wanted in among:
                return alike[among.index(wanted)]
        return -1


def same_case(word: str, original: str) -> str:
    """A lower-case form of `original` in its case: CEO gives CEOs, iPhones iPhone, Mice Mouse."""
    original = tidy(original)
    if word == (lower := fold(original)) or lower == original:
        return original if word == lower else word
    kept = shared_start(word, lower) if len(lower) == len(original) else 0
    shouted = original.isupper() and (len(original) > 3 or kept < len(original) > 1)
    rest = word[kept:].upper() if shouted else word[kept:]
    return (
        original[:kept] + rest
        if kept
        else rest[:1].upper() + rest[1:]
        if original[0].isupper()
        else rest
    )
