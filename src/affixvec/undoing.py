"""Run the families' edits backward: from many words at once to the bases that they may have."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from affixvec.arrays import runs
from affixvec.edits import Edit
from affixvec.families import Families
from affixvec.letters import Letters, Pieces, Table
from affixvec.tries import LONGEST_AFFIX

_MIN_PAIRS = 8  # of an edit
_PER_AFFIX = 12  # edits tried for each ending or beginning


class Undone(NamedTuple):
    """A row per form and edit that fits it."""

    form: np.ndarray
    edit: np.ndarray
    stem: Pieces  # the form without the edit's affixes
    base: np.ndarray  # a hash


def _by_part(values: np.ndarray) -> np.recarray:
    """Six values for each edit, as columns with the names of its parts."""
    return values.view([(name, values.dtype) for name in Edit._fields]).view(np.recarray)


class Undoing:
    """`edits`, each with its likeliest `family` and its `support`: its log share of the pairs."""

    def __init__(self, families: Families) -> None:
        homes = families.of_edit
        groups: dict[tuple[bool, str], list[Edit]] = defaultdict(list)
        for pairs, edit in sorted(((sum(h.values()), e) for e, h in homes.items()), reverse=True):
            at_start = edit.side in ("prefix", "both")
            group = groups[at_start, edit.new_start if at_start else edit.new_end]
            if pairs >= _MIN_PAIRS and len(group) < _PER_AFFIX and len(edit.start) <= LONGEST_AFFIX:
                group.append(edit)
        self.edits = [edit for group in groups.values() for edit in group]
        self.family = np.array([max(homes[e], key=homes[e].__getitem__) for e in self.edits], int)
        sizes = np.array([sum(homes[edit].values()) for edit in self.edits])
        self.support = np.log(100_000 * sizes / sizes.sum())
        letters = Letters([part for edit in self.edits for part in edit])
        self._sizes = size = _by_part(letters.words.size)
        self._hashes = _by_part(letters.hashes())
        self.lost = size.start + size.inner + size.end  # letters of the base that the form lacks
        self.growth = self.lost - size.new_inner  # from the stem's size to the base's
        self._number = np.array([len(group) for group in groups.values()], int)
        self._first = self._number.cumsum() - self._number
        affixes = Letters([affix for _, affix in groups]).hashes()
        sides = np.array([at_start for at_start, _ in groups])
        self._groups = [
            Table(affixes[sides == side], np.flatnonzero(sides == side)) for side in (False, True)
        ]

    def __call__(self, letters: Letters, forms: Pieces) -> Undone:
        numbered = forms._replace(word=np.arange(len(forms.word)))
        (form, start, stop), k = numbered.each(0, np.minimum(forms.size - 2, LONGEST_AFFIX))
        ends = letters.hash(stop - k, stop), letters.hash(start, start + k)
        group = np.column_stack([t(h) for t, h in zip(self._groups, ends, strict=True)]).ravel()
        form, group = form.repeat(2)[group >= 0], group[group >= 0]
        form, edit = form.repeat(self._number[group]), runs(self._first[group], self._number[group])
        size, affix = self._sizes, self._hashes
        # An edit of both ends was found by the start alone.
        both = np.flatnonzero(((size.start + size.new_start > 0) & (size.new_end > 0))[edit])
        _, start, stop = forms.take(form[both])
        end = np.maximum(stop - size.new_end[edit[both]], start + size.new_start[edit[both]] + 1)
        unfit = both[letters.hash(end, stop) != affix.new_end[edit[both]]]
        form, edit = np.delete(form, unfit), np.delete(edit, unfit)
        word, start, stop = forms.take(form)
        stem = Pieces(word, start + size.new_start[edit], stop - size.new_end[edit])
        base = letters.join(letters.hash(*stem[1:]), stem.size, affix.end[edit])
        inner = np.flatnonzero(size.inner[edit])
        base[inner] = self._inside(letters, stem.take(inner), edit[inner])
        return Undone(form, edit, stem, letters.join(affix.start[edit], size.start[edit], base))

    def _inside(self, letters: Letters, stems: Pieces, edits: np.ndarray) -> np.ndarray:
        """As `Edit.apply` does, change the last match short of the last letter. 0 without one."""
        size, affix = self._sizes, self._hashes
        numbered = stems._replace(word=np.arange(len(edits)))
        (row, start, stop), at = numbered.each(0, stems.size - size.new_inner[edits] - 1)
        edit = edits[row]
        after = start + at + size.new_inner[edit]
        tail = letters.join(letters.hash(after, stop), stop - after, affix.end[edit])
        tail = letters.join(affix.inner[edit], size.inner[edit], tail)
        match = letters.hash(start + at, after) == affix.new_inner[edit]
        bases = np.zeros(len(edits), np.uint64)
        # Where a row has several matches, numpy assigns the last.
        bases[row[match]] = letters.join(letters.hash(start, start + at), at, tail)[match]
        return bases
