"""Run the families' edits backward: from many words at once to the bases that they may have."""

from collections import defaultdict

import numpy as np

from affixvec.morphology.edits import Edit, EditTable
from affixvec.morphology.families import Families
from affixvec.paper.tries import LONGEST_AFFIX

_MIN_PAIRS = 8  # of an edit
_PER_AFFIX = 12  # edits tried for each ending or beginning


class InverseEdits:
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
        self.table = EditTable([edit.inverse() for edit in self.edits])
