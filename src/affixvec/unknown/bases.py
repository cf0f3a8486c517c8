"""The known words that an estimate may start from, and the edits that lead back to them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from affixvec.core.vectors import Vectors
from affixvec.morphology.edits import EditTable
from affixvec.morphology.families import Families
from affixvec.morphology.wordlist import WordList

_FREQUENT = 60_000
_MIN_PAIRS = 6  # of an edit
_PER_AFFIX = 12  # edits tried for each ending or beginning


@dataclass(frozen=True)
class Frequent:
    """The most frequent words that have a vector, one for each vector."""

    listed: WordList
    vectors: Vectors

    @cached_property
    def rows(self) -> np.ndarray:
        entries, first = np.unique(self.listed.entry[: 4 * _FREQUENT], return_index=True)
        return np.sort(first[entries >= 0])[:_FREQUENT]

    @cached_property
    def words(self) -> list[str]:
        return [self.listed.words[row] for row in self.rows.tolist()]

    @property
    def entries(self) -> np.ndarray:
        return self.listed.entry[self.rows]

    @property
    def log_frequency(self) -> np.ndarray:
        return self.listed.log_frequency[self.rows]


class InverseEdits:
    """The families' larger `edits`, each with its `family` and `support`: its log share of pairs.

    `table` has their inverses, which lead from a form back to its base.
    """

    def __init__(self, families: Families) -> None:
        members, tried, kept = families.members, defaultdict[tuple[bool, str], int](int), []
        sizes, edits = members["pairs"].to_numpy(), families.table.edits
        for i in np.argsort(-sizes, kind="stable")[
            : np.count_nonzero(sizes >= _MIN_PAIRS)
        ].tolist():
            at_start = edits[i].side in ("prefix", "both")
            affix = at_start, edits[i].new_start if at_start else edits[i].new_end
            tried[affix] += 1
            kept += [i] * (tried[affix] <= _PER_AFFIX)
        self.edits, self.family = [edits[i] for i in kept], members["family"].to_numpy()[kept]
        self.support = np.log(100_000 * sizes[kept] / sizes[kept].sum())
        self.table = EditTable([edit.inverse() for edit in self.edits])
