"""Known words that a word may only be another spelling of: drawn out, mistyped or joined up."""

import re
import unicodedata
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import best_few
from affixvec.core.hashing import Letters, Pieces
from affixvec.morphology.scoring import Features
from affixvec.unknown.constants import CONSTANTS
from affixvec.unknown.vocabulary import Vocabulary, less_a_letter

NAMES = ("drawn_out", "swapped", "extra", "missing", "wrong", "joined", "junk")
DRAWN_OUT, SWAPPED, EXTRA, MISSING, WRONG, JOINED, JUNK = range(len(NAMES))
_RUN = re.compile(r"(.)\1{2,}")
_LONGEST_PART = 14


class Slips(NamedTuple):
    """A row per word and known word that is one slip away."""

    word: np.ndarray
    kind: np.ndarray
    base: np.ndarray  # a row of the vocabulary
    place: np.ndarray

    @classmethod
    def of(cls, kind: int, word: np.ndarray, base: np.ndarray, place: np.ndarray) -> Slips:
        return cls(word, np.full(len(word), kind), base, place).take(base >= 0)

    def take(self, rows: np.ndarray) -> Slips:
        return Slips(*(column[rows] for column in self))


def find_slips(known: Vocabulary, letters: Letters, words: Pieces) -> Slips:
    """The few most frequent for each word, in the order of the words."""
    words = words.take(words.size > 3)
    cut, at, shorter = less_a_letter(letters, words)
    pair = np.flatnonzero(at + 1 < cut.size)
    swapped = letters.swapped(cut.take(pair), at[pair])
    found = [
        _respelled(known, letters),
        Slips.of(SWAPPED, cut.word[pair], known.by_hash(swapped), at[pair]),
        Slips.of(EXTRA, cut.word, known.by_hash(shorter), at),
    ]
    asked, row, place = known.with_a_letter_more(letters.hash(words.start, words.stop))
    fits = known.size[row] == words.size[asked] + 1
    found.append(Slips.of(MISSING, words.word[asked], np.where(fits, row, -1), place))
    asked, row, place = known.with_a_letter_more(shorter)
    fits = (known.size[row] == cut.size[asked]) & (place == at[asked])
    found.append(Slips.of(WRONG, cut.word[asked], np.where(fits, row, -1), place))
    slips = Slips(*map(np.concatenate, zip(*found, strict=True)))
    slips = slips.take(np.unique(slips.word << 32 | slips.base, return_index=True)[1])
    merit = -known.rarity(slips.base) + 99 * (slips.kind == DRAWN_OUT)
    return slips.take(best_few(slips.word, merit, CONSTANTS.slips))


def _respelled(known: Vocabulary, letters: Letters) -> Slips:
    """With each run of three letters cut to one or two, and without accents."""
    codes, words, tried = letters.codes, letters.text, []
    owner = letters.words.word.repeat(letters.words.size)
    for i in np.unique(owner[2:][(codes[2:] == codes[1:-1]) & (codes[2:] == codes[:-2])]).tolist():
        pieces = _RUN.split(words[i])  # every second one is a run's letter
        ways = [(piece, 2 * piece) if k % 2 else (piece,) for k, piece in enumerate(pieces)]
        tried += [(DRAWN_OUT, i, "".join(way)) for way in islice(product(*ways), 32) if pieces[1:]]
    for i in np.unique(owner[(codes > 0xBF) & (codes < 0x250)]).tolist():
        bare = unicodedata.normalize("NFD", words[i])
        tried.append((WRONG, i, "".join(c for c in bare if not unicodedata.combining(c))))
    kind, word = np.array([one[:2] for one in tried], int).reshape(-1, 2).T
    base = known.by_hash(Letters([one[2] for one in tried]).hashes())
    return Slips(word, kind, base, np.ones(len(word), int)).take(base >= 0)


def find_phrases(
    known: Vocabulary, letters: Letters, words: Pieces
) -> tuple[np.ndarray, np.ndarray]:
    """The words that are frequent words joined up, and the likeliest parts of each, then -1.

    The parts with the least sum of log ranks are found for all words at once, place by place.
    """
    numbered = words._replace(word=np.arange(len(words.word)))
    heads, end = numbered.each(1, words.size)
    (word, start, stop), size = heads._replace(stop=heads.start + end).each(
        1, end.clip(max=_LONGEST_PART)
    )
    row = known.by_hash(letters.hash(stop - size, stop))
    # The shorter a part, the more frequent it must be: any letters spell some rare abbreviation.
    most = CONSTANTS.joined_words / 8.0 ** (known.shortest + 1 - size).clip(0)
    kept = np.flatnonzero((row >= 0) & (row < most))
    word, end, size, row = word[kept], (stop - start)[kept], size[kept], row[kept]
    cost = np.full((len(words.word), words.size.max(initial=0) + 1), np.inf)
    cost[:, 0], last = 0, np.full(cost.shape, -1)
    for place in range(1, cost.shape[1]):
        some = np.flatnonzero(end == place)
        total = cost[word[some], place - size[some]] + np.log(row[some] + 20) + 2
        best = best_few(word[some], -total, 1)
        cost[word[some[best]], place], last[word[some[best]], place] = total[best], some[best]
    whole = np.flatnonzero(np.isfinite(cost[numbered.word, words.size]))
    left, parts = words.size[whole], np.full((len(whole), CONSTANTS.most_parts), -1)
    for column in parts.T:
        step = last[whole[going := left > 0], left[going]]
        column[going] = row[step]
        left[going] -= size[step]
    done = (left == 0) & (parts[:, 1] >= 0)
    return words.word[whole[done]], parts[done]


class Variants(NamedTuple):
    """What a word may be other than a new word, in the order of the words."""

    word: np.ndarray
    kind: np.ndarray
    bases: np.ndarray  # a row each: a known word, a phrase's words from the last, none for junk
    features: Features


def variants_of(
    known: Vocabulary,
    letters: Letters,
    slips: Slips,
    phrases: tuple[np.ndarray, np.ndarray],
    about: Features,
) -> Variants:
    """`about` has features of the words themselves."""
    (joined, parts), everyone = phrases, letters.words.word
    word = np.concatenate([slips.word, joined, everyone])
    kind = np.concatenate([slips.kind, np.repeat([JOINED, JUNK], [len(joined), len(everyone)])])
    bases = np.full((len(word), CONSTANTS.most_parts), -1)
    bases[: len(slips.word), 0], bases[kind == JOINED] = slips.base, parts
    place = np.concatenate([slips.place, np.ones(len(word) - len(slips.word), int)])
    order = word.argsort(kind="stable")
    word, kind, bases, place = word[order], kind[order], bases[order], place[order]
    size, number = letters.words.size[word], (bases >= 0).sum(axis=1)
    at, codes = letters.words.start[word] + place, np.pad(letters.codes, (0, 3))
    features = {name: kind == k for k, name in enumerate(NAMES)} | {
        "rarity": (known.rarity(bases.clip(0)) * (bases >= 0)).sum(axis=1) / number.clip(1),
        "parts": number,
        "part_size": (size / number.clip(1)).clip(max=12),
        "at_start": place == 0,
        "at_end": place >= size - 1,
        "doubled": (kind == EXTRA) & (codes[at] == codes[at + 1]),
    }
    return Variants(word, kind, bases, features | {name: v[word] for name, v in about.items()})
