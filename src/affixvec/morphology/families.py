"""Families: rules that make the same change of form, such as <null,ed>, <null,d> and <y,ied>.

Family 2k + 1 is the reverse of family 2k. A family spells new words, and has one operator.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import numpy as np
import pandas as pd

from affixvec.core.arrays import unit
from affixvec.core.hashing import Letters
from affixvec.core.vectors import Vectors
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.edits import Edit, EditTable
from affixvec.morphology.endings import Endings
from affixvec.morphology.graph import Graph
from affixvec.morphology.ridge import Operators
from affixvec.morphology.rules import Rules, inverse
from affixvec.morphology.wordlist import WordList
from affixvec.paper.rules import describe

_EXAMPLES_AMONG = 12


@dataclass(frozen=True)
class Families:
    listed: WordList
    rules: Rules
    pairs: pd.DataFrame  # a, b, rule and family, among frequent words; the even families only
    endings: Endings
    operators: Operators

    @classmethod
    def fit(cls, vectors: Vectors, graph: Graph, rules: Rules) -> Families:
        a, b, rule, _ = graph.pairs
        rows = np.flatnonzero(graph.near & (np.maximum(a, b) < CONSTANTS.family_words))
        size = np.bincount(rule[rows], minlength=len(rules.table))
        largest = np.argsort(-size, kind="stable")[: CONSTANTS.family_rules]
        largest = largest[size[largest] >= CONSTANTS.family_pairs]
        family = np.full(len(size), -1)
        family[largest] = _grouped(rules, 2 * largest, size[largest])
        rows = rows[family[rule[rows]] >= 0]
        a, b, rule, back = a[rows], b[rows], rule[rows], family[rule[rows]] % 2
        columns = np.where(back, b, a), np.where(back, a, b), 2 * rule + back, family[rule] - back
        pairs = pd.DataFrame(
            np.column_stack(columns).astype(np.int32), columns=["a", "b", "rule", "family"]
        )
        pairs = pairs.iloc[np.lexsort((np.maximum(a, b), columns[3]))].reset_index(drop=True)
        a, b, rule, family = pairs.to_numpy().T
        letters = Letters(graph.listed.words[: CONSTANTS.family_words])
        endings = Endings.fit(
            letters,
            np.concatenate([a, b]),
            np.concatenate([rule, inverse(rule)]),
            np.concatenate([family, family + 1]),
            4,
        )
        entry = graph.listed.entry
        return cls(
            graph.listed, rules, pairs, endings, Operators.fit(vectors, entry[a], entry[b], family)
        )

    def __len__(self) -> int:
        return int(self.pairs["family"].to_numpy().max(initial=-2)) + 2

    @cached_property
    def members(self) -> pd.DataFrame:
        """A row per rule in either direction: its family and pairs. By family, largest first."""
        even = self.pairs.groupby(["family", "rule"]).size().rename("pairs").reset_index()
        both = pd.concat(
            [even, even.assign(family=even["family"] + 1, rule=inverse(even["rule"].to_numpy()))]
        )
        return both.sort_values(
            ["family", "pairs", "rule"], ascending=[True, False, True], ignore_index=True
        )

    @cached_property
    def table(self) -> EditTable:
        """The edits of `members`."""
        return EditTable(self.rules.edits(self.members["rule"].to_numpy()))

    def resembling(self, edit: Edit) -> list[int]:
        """The members whose edits differ from this one only at the joint."""
        if edit.new_start and not any((edit.start, *edit[2:])):  # all prefixes: il-, un-
            return self._prefixes
        near = {
            *self._by_last_letters[0, edit.end[-2:]],
            *self._by_last_letters[1, edit.new_end[-2:]],
        }
        return sorted(i for i in near if edit.resembles(self.table.edits[i]))

    @cached_property
    def _prefixes(self) -> list[int]:
        return [i for i, e in enumerate(self.table.edits) if e == Edit(new_start=e.new_start)]

    @cached_property
    def _by_last_letters(self) -> dict[tuple[int, str], list[int]]:
        found: dict[tuple[int, str], list[int]] = defaultdict(list)
        for i, edit in enumerate(self.table.edits):
            for side, end in enumerate(edit[4:]):
                found[side, end[-2:]] += [i] * (len(end) > 1)
        return found

    @cached_property
    def main_rule(self) -> np.ndarray:
        return self.members.drop_duplicates("family")["rule"].to_numpy()

    @cached_property
    def of_rule(self) -> np.ndarray:
        """The family of each rule, or -1; also for rule -1."""
        family = np.full(2 * len(self.rules.table) + 1, -1)
        family[self.members["rule"].to_numpy()] = self.members["family"].to_numpy()
        return family

    def described(self, vectors: Vectors) -> pd.DataFrame:
        """A row per family and rule, with examples and the operator's quality.

        The examples are those of a rule's most frequent pairs that its operator predicts best.
        """
        words, table = np.array(self.listed.words, object), self.members.drop(columns="pairs")
        place = self.pairs.groupby("rule").cumcount()
        pairs, first = self.pairs.assign(fit=-1.0), self.pairs[place < _EXAMPLES_AMONG]
        a, b = (vectors.unit(self.listed.entry[first[name]]) for name in "ab")
        pairs.loc[first.index, "fit"] = np.vecdot(self.operators(first["family"].to_numpy(), a), b)
        pairs = pairs.sort_values("fit", ascending=False, kind="stable")
        back = pairs.assign(a=pairs["b"], b=pairs["a"], rule=inverse(pairs["rule"].to_numpy()))
        pairs = pd.concat([pairs, back], ignore_index=True)
        pairs = pairs.assign(
            a=pd.Series(words[pairs["a"]], dtype=str), b=pd.Series(words[pairs["b"]], dtype=str)
        )
        table = table.merge(describe(pairs, ["rule"]))
        return table.assign(
            rule=pd.Series(map(str, self.table.edits), dtype=str),
            side=pd.Series([edit.side for edit in self.table.edits], dtype=str),
            quality=self.operators.quality[table["family"]].astype(float),
            strength=self.operators.strength[table["family"]].astype(float),
        )


def _grouped(rules: Rules, numbers: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Largest first, each rule joins the family whose founder is most like it, or founds one.

    Parallel offsets are not enough: a strong target makes <ly,er> parallel to <null,er>. The
    sources must be alike too, and so must the targets. Rules that are spelled alike need less.
    """

    def profile(some: np.ndarray) -> np.ndarray:
        ends = unit(rules.source(some)), unit(rules.target(some))
        return unit(np.hstack([2 * rules.direction(some), *ends]))

    ways = np.column_stack([numbers, inverse(numbers)]).ravel()
    profiles, edits = profile(ways), rules.edits(ways)
    founders, found = np.empty(len(ways), int), np.empty(len(numbers), int)
    known, families = np.empty_like(profiles), 0
    for i in range(len(numbers)):
        # The mean of few pairs is partly noise, which lowers all its cosines.
        cosines = known[:families] @ profiles[2 * i] * np.sqrt(1 + 4 / size[i])
        for family in np.flatnonzero(
            cosines > CONSTANTS.same_family - CONSTANTS.spelled_alike
        ).tolist():
            cosines[family] += CONSTANTS.spelled_alike * edits[2 * i].resembles(
                edits[founders[family]]
            )
        if cosines.max(initial=0) > CONSTANTS.same_family:
            found[i] = cosines.argmax()
        else:
            edit = edits[2 * i]  # an even family lengthens its words
            back = len(edit.start + edit.end) > len(edit.new_start + edit.new_end)
            new = [2 * i + back, 2 * i + 1 - back]
            founders[families : families + 2], known[families : families + 2] = new, profiles[new]
            found[i], families = families + back, families + 2
    return found


def rule_table(paper_rules: pd.DataFrame, families: Families, vectors: Vectors) -> pd.DataFrame:
    """The paper's rules and the families' rules in one table, told apart by `method`."""
    tables = [
        paper_rules.assign(method="matrix"),
        families.described(vectors).assign(method="affixvec"),
    ]
    columns = ["method", "rule", "side", "pairs", "family", "quality", "strength", "examples"]
    return pd.concat(tables, ignore_index=True)[columns].astype({"family": "Int64"})


def family_table(families: Families, vectors: Vectors) -> pd.DataFrame:
    """A row per even family, with its rules together and an example of each of the largest."""
    rules, rows = families.described(vectors), []
    for family, own in rules[rules["family"] % 2 == 0].groupby("family"):
        names, examples = own["rule"].tolist(), [some.split(", ") for some in own["examples"]]
        more = f" and {len(names) - 4} more" * (len(names) > 4)
        shown = [x for some in zip_longest(*examples[:3]) for x in some if x][:3]
        about = own["side"].iloc[0], own["pairs"].sum(), f"{own['quality'].iloc[0]:.2f}"
        rows.append((family, " ".join(names[:4]) + more, *about, ", ".join(shown)))
    return pd.DataFrame(rows, columns=["family", "rules", "side", "pairs", "quality", "examples"])
