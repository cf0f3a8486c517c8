"""The lemma of a word without a paradigm: by its ending, a listed result or its last part."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import best_few, group_max, take_or
from affixvec.core.hashing import Letters
from affixvec.core.words import shared_start
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.edits import Applied, Edit, EditTable, align
from affixvec.morphology.endings import Endings
from affixvec.morphology.scoring import Features
from affixvec.morphology.wordlist import WordList


class Guesses(NamedTuple):
    """A row per word and candidate lemma."""

    applied: Applied
    head: np.ndarray  # of the candidate's paradigm, where it is listed; else -1
    features: Features


def edit_to_head(word: str, head: str) -> Edit:
    """A change of ending if they start alike, so that Häuser → Haus also serves Baumhäuser."""
    if kept := shared_start(word, head):
        return Edit(end=word[kept:], new_end=head[kept:])
    return align(word, head)[0] or Edit(end=word, new_end=head)


@dataclass(frozen=True)
class Guesser:
    listed: WordList
    head: np.ndarray
    table: EditTable  # from forms to their heads; the first changes nothing
    edit: np.ndarray  # each listed word's, or -1 if no other word has it
    endings: Endings

    @classmethod
    def fit(cls, listed: WordList, head: np.ndarray) -> Guesser:
        words, forms = listed.words, np.flatnonzero(head != np.arange(len(head)))
        found = [
            edit_to_head(words[i], words[h])
            for i, h in zip(forms.tolist(), head[forms].tolist(), strict=True)
        ]
        edits = [Edit(), *(edit for edit, uses in Counter(found).most_common() if uses > 1)]
        numbers, edit = {edit: i for i, edit in enumerate(edits)}, np.zeros(len(words), np.int32)
        edit[forms] = [numbers.get(own, -1) for own in found]
        # A rare word may be alone only because its other forms are not listed.
        sure = np.flatnonzero((edit >= 0) & ~is_stray(head))
        return cls(
            listed, head, EditTable(edits), edit, Endings.fit(Letters(words), sure, edit[sure])
        )

    def guesses(self, words: list[str]) -> Guesses:
        letters, listed = Letters(words), self.listed
        applied = self.table.everywhere(letters)
        stem = applied.size - self.table.added[applied.edit]
        applied = applied.take((applied.edit == 0) | (stem >= CONSTANTS.shortest_part))
        row, likelihood = (
            listed.by_hash(applied.hash),
            self.endings(letters, applied.word, applied.edit),
        )
        last_part = self._last_part(letters, applied)
        merit = np.log(likelihood + 1e-4) + 5 * (row >= 0) + last_part + 99 * (applied.edit == 0)
        kept = best_few(applied.word, merit, CONSTANTS.guesses)
        applied, row, likelihood, last_part = (
            applied.take(kept),
            row[kept],
            likelihood[kept],
            last_part[kept],
        )
        own = listed.by_hash(letters.hashes())[applied.word]
        found = (row >= 0) & (applied.edit > 0)
        features = {
            "ending": np.log(likelihood + 1e-4),
            "last_part": last_part / 4,
            "is_head": found & (self.head[row] == row),
            "listed": found,
            "log_frequency": found * (listed.log_frequency[row] - listed.floor),
            "stem": found * np.minimum(applied.size - self.table.added[applied.edit], 8) / 4,
            "passed_over": found & (own >= 0) & (listed.entry[own] >= 0) & (listed.entry[row] >= 0),
            "unchanged": applied.edit == 0,
        }
        return Guesses(applied, take_or(self.head, row, -1), features)

    def _last_part(self, letters: Letters, applied: Applied) -> np.ndarray:
        """Per candidate, the length of the longest listed last part that takes the same edit."""
        least = CONSTANTS.shortest_part
        (word, start, stop), cut = letters.words.each(least, letters.words.size - least - 1)
        part = self.listed.by_hash(letters.hash(start + cut, stop))
        known = (part >= 0) & (self.edit[part] >= 0)
        of_parts = (word << 32 | self.edit[part])[known]
        keys = np.concatenate([applied.word << 32 | applied.edit, of_parts])
        _, which = np.unique(keys, return_inverse=True)
        sizes = (stop - start - cut)[known].clip(max=10)
        return group_max(which[len(applied.word) :], sizes, len(keys))[which[: len(applied.word)]]


def is_stray(head: np.ndarray) -> np.ndarray:
    """Per word: alone in its paradigm, and too rare for that to show that it has no other form."""
    alone = np.bincount(head, minlength=len(head))[head] == 1
    return alone & (np.arange(len(head)) >= CONSTANTS.frequent)
