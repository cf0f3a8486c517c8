"""Analyse words, by spelling alone, into a known word and the way from there."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import best_few, group_max
from affixvec.core.hashing import Letters, Pieces
from affixvec.morphology.edits import Edit, EditTable
from affixvec.morphology.families import Families
from affixvec.unknown.constants import CONSTANTS
from affixvec.unknown.variants import Slips
from affixvec.unknown.vocabulary import Alphabetical, Vocabulary

NAMES = ("rule", "chain", "first_part", "last_part", "slip", "starts_alike", "ends_alike")
RULE, CHAIN, FIRST, LAST, SLIP, START, END = range(len(NAMES))
STEPS = 3


class Analyses(NamedTuple):
    """A row per word and known word that it may come from."""

    word: np.ndarray
    kind: np.ndarray
    base: np.ndarray  # a row of the vocabulary
    kept: np.ndarray  # letters of the word that the base accounts for
    steps: np.ndarray  # rows of `Edits`, from the base toward the word; then -1

    @classmethod
    def of(cls, kind: int, word: np.ndarray, base: np.ndarray, kept: np.ndarray) -> Analyses:
        return cls(word, np.full(len(word), kind), base, kept, np.full((len(word), STEPS), -1))

    @classmethod
    def joined(cls, some: list[Analyses]) -> Analyses:
        return cls(*map(np.concatenate, zip(*some, strict=True)))

    def take(self, rows: np.ndarray) -> Analyses:
        return Analyses(*(column[rows] for column in self))


class Edits(NamedTuple):
    """The families' larger edits."""

    edits: list[Edit]
    inverses: EditTable  # lead from a form back to its base
    family: np.ndarray
    support: np.ndarray  # the log of its share of all pairs

    @classmethod
    def of(cls, families: Families) -> Edits:
        members, edits, tried, kept = families.members, families.table.edits, Counter[object](), []
        sizes = members["pairs"].to_numpy()
        largest = np.argsort(-sizes, kind="stable")[: (sizes >= CONSTANTS.edit_pairs).sum()]
        for i in largest.tolist():
            at_start = edits[i].side in ("prefix", "both")
            tried[affix := (at_start, edits[i].new_start if at_start else edits[i].new_end)] += 1
            kept += [i] * (tried[affix] <= CONSTANTS.edits_per_affix)
        edits, support = [edits[i] for i in kept], np.log(1e5 * sizes[kept] / sizes[kept].sum())
        inverses = EditTable([edit.inverse() for edit in edits])
        return cls(edits, inverses, members["family"].to_numpy()[kept], support)


def analyse(
    known: Vocabulary, edits: Edits, letters: Letters, words: Pieces, slips: Slips
) -> Analyses:
    """In the order of the words, with one analysis for each base."""
    size = letters.words.size[slips.word]
    found = Analyses.joined(
        [
            _by_rules(known, edits, letters, words),
            *_compounds(known, letters, words),
            Analyses.of(
                SLIP, slips.word, slips.base, np.minimum(size, known.size[slips.base] + 1) - 1
            ),
            *_alike(known, letters, words),
        ]
    )
    return found.take(np.unique(found.word << 32 | found.base, return_index=True)[1])


def _by_rules(known: Vocabulary, edits: Edits, letters: Letters, forms: Pieces) -> Analyses:
    """Undo one edit; where that gives no known word, go on from the shorter results. Best first."""
    found, shortest = [], known.shortest
    later, settled = np.full((len(forms.word), STEPS), -1), np.zeros(len(letters.text), bool)
    for depth in range(STEPS):
        undone = edits.inverses.everywhere(letters, forms)
        form, edit, size, word = undone.word, undone.edit, undone.size, forms.word[undone.word]
        base, lost = known.by_hash(undone.hash), edits.inverses.added[edit]
        hit = np.flatnonzero((base >= 0) & (size >= shortest))
        new = Analyses.of(CHAIN if depth else RULE, word[hit], base[hit], size[hit] - lost[hit])
        found.append(new._replace(steps=np.column_stack([edit[hit], later[form[hit], :-1]])))
        settled[new.word[new.kept > shortest + 1]] = True
        rows = np.flatnonzero((base < 0) & (lost == 0) & (size > shortest + 1) & ~settled[word])
        rows = rows[best_few(word[rows], edits.support[edit[rows]], CONSTANTS.chained)]
        forms = Pieces(word[rows], *(forms.start[form[rows]] + undone.cuts[rows].T[[0, 3]]))
        later = np.column_stack([edit[rows], later[form[rows], :-1]])
    every = Analyses.joined(found)
    return every.take(np.argsort(-every.kept - edits.support[every.steps[:, 0]] / 4, kind="stable"))


def _compounds(known: Vocabulary, letters: Letters, words: Pieces) -> Iterator[Analyses]:
    (word, start, stop), cut = words.each(known.shortest, words.size - known.shortest)
    first = known.by_hash(letters.hash(start, start + cut))
    last = known.by_hash(letters.hash(start + cut, stop))
    both = (first >= 0) & (last >= 0)
    yield Analyses.of(FIRST, word, first, cut).take(both)
    yield Analyses.of(LAST, word, last, stop - start - cut).take(both)


def _alike(known: Vocabulary, letters: Letters, words: Pieces) -> Iterator[Analyses]:
    """The words that start most alike, and those that end so: pembrolizumab as rituximab."""
    for kind, ordered in (START, known.starts), (END, known.ends):
        asked, row, kept = ordered.around(Alphabetical.keys_of(letters, words, kind == END))
        # A short ending tells something where no word shares a longer one.
        longest = group_max(asked, kept, len(words.word))[asked]
        telling = (kept > known.shortest + 1) | (
            (kind == END) & (kept == longest) & (kept >= known.shortest)
        )
        yield Analyses.of(kind, words.word[asked], row, kept).take(telling)
