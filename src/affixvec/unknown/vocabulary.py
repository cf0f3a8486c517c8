"""The known words that an estimate may start from, indexed by their spelling in several ways."""

from typing import NamedTuple

import numpy as np

from affixvec.core import limits
from affixvec.core.arrays import runs, spans, take_or
from affixvec.core.hashing import Letters, Pieces, Table, scrambled
from affixvec.core.vectors import Vectors
from affixvec.core.words import Words, fold
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.wordlist import rows_by_case
from affixvec.unknown.constants import CONSTANTS

_COMPARED = 16  # letters at either end of a word
_ROW_BITS, _PLACE_BITS = CONSTANTS.slip_words.bit_length(), CONSTANTS.longest_word.bit_length()
_LOW = np.uint64((1 << _ROW_BITS + _PLACE_BITS) - 1)


class Alphabetical(NamedTuple):
    """Words in the order of their first letters, or of their last, at a byte per letter."""

    keys: np.ndarray
    rows: np.ndarray

    @staticmethod
    def keys_of(letters: Letters, words: Pieces, backward: bool) -> np.ndarray:
        place = np.arange(_COMPARED)
        at = words.stop[:, None] - 1 - place if backward else words.start[:, None] + place
        codes = (letters.codes % 255 + 1).astype(np.uint8)
        keys = take_or(codes, np.where(place < words.size[:, None], at, -1), 0)
        return keys.view(f"S{_COMPARED}")[:, 0]

    @classmethod
    def of(cls, keys: np.ndarray) -> Alphabetical:
        keys, rows = np.unique(keys, return_index=True)
        return cls(keys, rows.astype(np.int32))

    def around(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Positions in `keys`, a neighbour's row for each, and how many letters the two share."""
        steps = np.arange(-CONSTANTS.neighbours, CONSTANTS.neighbours)
        near = self.keys.searchsorted(keys)[:, None] + steps
        asked, place = np.nonzero((near >= 0) & (near < len(self.keys)))
        near = near[asked, place]
        own, other = (some[:, None].view(np.uint8) for some in (keys[asked], self.keys[near]))
        same = (own == other) & (own > 0)
        same[:, -1] = False
        return asked, self.rows[near], same.argmin(axis=1)


def less_a_letter(letters: Letters, words: Pieces) -> tuple[Pieces, np.ndarray, np.ndarray]:
    """Each word once per letter: with that letter's place, and the hash of the rest."""
    words, at = words.each(0, words.size - 1)
    before, after = (words.start, words.start + at), (words.start + at + 1, words.stop)
    return words, at, letters.join(letters.hash(*before), at, letters.hash(*after))


class Vocabulary(NamedTuple):
    """A row per word in lower case that has a vector, most frequent first."""

    position: np.ndarray  # of its usual spelling among the embedding's words
    entries: np.ndarray  # two columns: the entry to use for a token without a capital, and with
    capital: np.ndarray  # it is usually written with a capital
    size: np.ndarray
    listed: np.ndarray  # its row in the lexicon, or -1
    by_hash: Table
    starts: Alphabetical
    ends: Alphabetical
    shortened: np.ndarray  # sorted: the hash of a word less a letter, that letter's place, the row

    @classmethod
    def of(cls, lexicon: Lexicon) -> Vocabulary:
        vectors, listed = lexicon.vectors, lexicon.listed
        lower, upper = rows_by_case(vectors.words)
        counted = [listed.words[i] for i in np.flatnonzero(listed.entry >= 0).tolist()]
        every = dict.fromkeys([*counted, *lower, *upper])
        words = [word for word in every if len(word) <= limits.ANALYSED_LENGTH]
        low, up = (np.array([rows.get(w, -1) for w in words], int) for rows in (lower, upper))
        low, up = np.where(low < 0, up, low), np.where(up < 0, low, up)
        row = np.full(len(words), -1, np.int32)
        row[: len(counted)] = np.flatnonzero(listed.entry >= 0)
        share = take_or(listed.capital, row, 0).astype(float)
        share *= vectors.entries[low] != vectors.entries[up]
        position = np.where(share > 0.5, up, low)
        entries = vectors.entries[np.column_stack([np.where(share > 0.8, up, low), up])]
        capital = np.array([vectors.words[i][0].isupper() for i in position.tolist()], bool)
        batches = spans(len(words), 50_000) or [slice(0, 0)]
        found = zip(*(_indexed(words[span], span.start) for span in batches), strict=True)
        size, hashes, starts, ends, shortened = map(np.concatenate, found)
        shortened.sort()
        return cls(
            position.astype(np.int32),
            entries.astype(np.int32),
            capital,
            size.astype(np.int16),
            row,
            Table.of(hashes, np.arange(len(words), dtype=np.int32)),
            Alphabetical.of(starts),
            Alphabetical.of(ends),
            shortened,
        )

    def top(self, number: int) -> Vocabulary:
        """As if the embedding had only its most frequent words."""
        table, rows = self.by_hash, self.shortened & np.uint64((1 << _ROW_BITS) - 1)
        known = table.values < number
        starts, ends = (
            Alphabetical(*(x[some.rows < number] for x in some))
            for some in (self.starts, self.ends)
        )
        columns = {name: getattr(self, name)[:number] for name in self._fields[:5]}
        return Vocabulary(
            **columns,
            by_hash=Table(table.keys[known], table.values[known]),
            starts=starts,
            ends=ends,
            shortened=self.shortened[rows < number],
        )

    def words(self, rows: np.ndarray, vectors: Vectors) -> list[str]:
        return [fold(vectors.words[i]) for i in self.position[rows].tolist()]

    def entry(self, rows: np.ndarray, capital: np.ndarray) -> np.ndarray:
        return self.entries[rows, capital.astype(int)]

    def rarity(self, rows: np.ndarray) -> np.ndarray:
        """The log of a word's rank, less that of the rarest word's."""
        return np.log((rows + 20) / (len(self.size) + 20))

    @property
    def shortest(self) -> int:
        """Letters in a base word: 3 where they are an alphabet's, 1 where words have one or two."""
        return int(np.clip(self.size[:5000].sum() // max(2 * len(self.size[:5000]), 1), 1, 3))

    def with_a_letter_more(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Positions in `hashes`, the row of a word that has one letter more, and its place."""
        keys = scrambled(hashes) & ~_LOW
        order = keys.argsort()
        start = self.shortened.searchsorted(keys := keys[order])
        hit = np.flatnonzero(start < len(self.shortened))
        hit = hit[self.shortened[start[hit]] <= keys[hit] | _LOW]
        number = self.shortened.searchsorted(keys[hit] | _LOW, "right") - start[hit]
        found = (self.shortened[runs(start[hit], number)] & _LOW).astype(int)
        place, row = np.divmod(found, 1 << _ROW_BITS)
        return order[hit].repeat(number), row, place


def _indexed(words: Words, first: int) -> tuple[np.ndarray, ...]:
    letters = Letters(words)
    whole = letters.words
    usable = np.array([" " not in word and "_" not in word for word in words], bool)
    usable &= (whole.size <= CONSTANTS.longest_word) & (first + whole.word < CONSTANTS.slip_words)
    cut, place, hashes = less_a_letter(letters, whole.take(usable & (whole.size > 3)))
    low = (place << _ROW_BITS | first + cut.word).astype(np.uint64)
    ends = (Alphabetical.keys_of(letters, whole, backward) for backward in (False, True))
    return whole.size, letters.hashes(), *ends, scrambled(hashes) & ~_LOW | low
