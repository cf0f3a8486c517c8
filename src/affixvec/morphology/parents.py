"""The last step by which a word was built: a suffix, a prefix or first part, or none."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from affixvec.core.arrays import group_max, take_or
from affixvec.core.hashing import Letters, Table
from affixvec.core.threads import by_rows
from affixvec.core.vectors import Vectors
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.edits import Applied, Edit, EditTable
from affixvec.morphology.endings import Endings
from affixvec.morphology.scoring import Features
from affixvec.morphology.spaces import centred
from affixvec.morphology.wordlist import WordList

KINDS = ("simple", "suffix", "prefix", "compound")
SIMPLE, SUFFIX, PREFIX, COMPOUND = range(4)


class Step(NamedTuple):
    kind: int
    parent: str  # the word itself if it is simple; of a compound, the last part
    affix: str  # of a compound, the first part
    closing: str = ""  # a suffix that comes with a prefix: ge + machen + t


class Options(NamedTuple):
    """A row per word and possible step."""

    word: np.ndarray
    kind: np.ndarray
    detail: np.ndarray  # a row of the suffixes, or the length of the first part
    features: Features


@dataclass(frozen=True)
class Parents:
    listed: WordList
    head: np.ndarray
    vectors: Vectors
    centre: np.ndarray
    chance: float  # the cosine that counts as near
    suffixes: pd.DataFrame  # these three are from `affixes`
    endings: Endings
    first_parts: pd.DataFrame

    @cached_property
    def table(self) -> EditTable:
        ends = zip(self.suffixes["end"], self.suffixes["new_end"], strict=True)
        return EditTable([Edit(end=end, new_end=new_end) for end, new_end in ends])

    @cached_property
    def _affixes(self) -> list[str]:
        return self.suffixes["affix"].tolist()

    @cached_property
    def _parts(self) -> Table:
        hashes = Letters(self.first_parts["part"].tolist()).hashes()
        return Table(hashes, np.arange(len(hashes)))

    def step(self, word: str, kind: int, detail: int) -> Step:
        if kind == SUFFIX:
            edit = self.table.edits[detail]
            return Step(kind, word[: -len(edit.end)] + edit.new_end, self._affixes[detail])
        return Step(kind, word[detail:], word[:detail])

    def options(self, words: list[str], lemmas: list[str]) -> Options:
        letters, listed = Letters(words), self.listed
        own, lemma = listed.by_hash(letters.hashes()), Letters(lemmas).hashes()
        simple = np.arange(len(words))
        level = np.where(own < 0, 0, listed.log_frequency[own] - listed.floor)
        of_simple = {
            "simple": np.ones(len(words)),
            "simple_frequency": level,
            "simple_length": np.log(letters.words.size.clip(1)),
        }
        found = [
            Options(simple, 0 * simple, 0 * simple, of_simple),
            self._by_suffix(letters, own, lemma),
            self._by_first_part(letters, own),
        ]
        features = {
            name: np.concatenate([o.features.get(name, np.zeros(len(o.word))) for o in found])
            for name in dict.fromkeys(name for options in found for name in options.features)
        }
        word = np.concatenate([options.word for options in found])
        kind = np.concatenate([options.kind for options in found])
        detail = np.concatenate([options.detail for options in found])
        return Options(word, kind, detail, features)

    def _of_parent(self, own: np.ndarray, parent: np.ndarray, size: np.ndarray) -> Features:
        """`own` and `parent` are rows of the word list, or -1."""
        listed, level = self.listed, self.listed.log_frequency
        entries = [take_or(listed.entry, row, -1) for row in (own, parent)]
        known, cosine = (entries[0] >= 0) & (entries[1] >= 0), np.zeros(len(own), np.float32)

        def cosines(*pair: np.ndarray) -> np.ndarray:
            return np.vecdot(*(centred(self.vectors, rows, self.centre) for rows in pair))

        cosine[known] = by_rows(cosines, entries[0][known], entries[1][known], size=1024)
        above = np.where(parent < 0, 0, level[parent] - listed.floor)
        return {
            "parent_listed": parent >= 0,
            "parent_frequency": above,
            "parent_rarer": (np.where(own < 0, 0, level[own] - listed.floor) - above).clip(0),
            "parent_short": 4 / size.clip(1, 8),
            "parent_near": known * (cosine / max(self.chance, 0.05) - 1).clip(-1, 2),
        }

    def _by_suffix(self, letters: Letters, own: np.ndarray, lemma: np.ndarray) -> Options:
        applied = self.table.everywhere(letters)
        applied = applied.take(
            applied.size >= CONSTANTS.shortest_part - (applied.hash == lemma[applied.word])
        )
        word, edit, parent = applied.word, applied.edit, self.listed.by_hash(applied.hash)
        likelihood = self.endings(letters, word, edit)
        features = self._of_parent(own[word], parent, applied.size) | {
            "suffix_pairs": np.log(
                self.suffixes.groupby("affix")["pairs"].transform("sum").to_numpy()[edit]
            ),
            "suffix_cosine": self.suffixes["cosine"].to_numpy()[edit],
            "suffix_replaces": self.table.added[edit],
            "suffix_length": np.minimum(self.table.removed[edit], 4),
            "suffix_ending": np.log(likelihood + 0.01),
            "suffix_after_word": self._ends_in_word(letters, applied) * (parent < 0),
            "suffix_gives_lemma": applied.hash == lemma[word],
            "suffix_inflects": self.suffixes["inflected"].to_numpy()[edit],
        }
        return Options(word, np.full(len(word), SUFFIX), edit, features)

    def _ends_in_word(self, letters: Letters, applied: Applied) -> np.ndarray:
        """The length of the longest listed word that each parent ends in."""
        parents = Letters(self.table.spell(applied, letters.text))
        (row, start, stop), cut = parents.words.each(1, parents.words.size - 4)
        sizes = (stop - start - cut).clip(max=9) * (
            self.listed.by_hash(parents.hash(start + cut, stop)) >= 0
        )
        return group_max(row, sizes, len(applied.word)) / 4

    def _by_first_part(self, letters: Letters, own: np.ndarray) -> Options:
        listed, least = self.listed, CONSTANTS.shortest_part
        (word, start, stop), cut = letters.words.each(1, letters.words.size - least)
        first = letters.hash(start, start + cut)
        part, left = self._parts(first), np.where(cut < least, -1, listed.by_hash(first))
        parent = listed.by_hash(letters.hash(start + cut, stop))
        pairs, share, near = (
            take_or(self.first_parts[n].to_numpy(), part, 0) for n in ("pairs", "share", "near")
        )
        rows = np.flatnonzero(
            ((parent >= 0) & ((left >= 0) | (part >= 0))) | ((pairs > 20) & (share > 0.2))
        )
        word, cut, left, pairs = word[rows], cut[rows], left[rows], pairs[rows]
        features = self._of_parent(own[word], parent[rows], (stop - start)[rows] - cut) | {
            "first_part": np.ones(len(rows)),
            "first_alone": parent[rows] < 0,
            "rest_length": np.log((stop - start)[rows] - cut),
            "first_pairs": np.log1p(pairs * near[rows]),
            "first_near": near[rows],
            "first_short": 2 / cut.clip(1, 6),
            "first_frequency": np.where(left < 0, 0, listed.log_frequency[left] - listed.floor),
        }
        # A start that is far more often a word than a start is a word; hyper- and un- are not.
        is_word = (left >= 0) & (left < len(listed) / np.maximum(pairs / 4, 1))
        return Options(word, np.where(is_word, COMPOUND, PREFIX), cut, features)
