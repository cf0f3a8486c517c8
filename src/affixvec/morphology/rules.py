"""The lexicon's rules in both directions, and each word's links by them.

Rule 2k is an edit as it was found, and rule 2k + 1 is its inverse.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from affixvec.core.arrays import Bytes, runs, unit
from affixvec.core.hashing import Letters, Table
from affixvec.morphology.edits import Edit
from affixvec.morphology.graph import Graph
from affixvec.morphology.paradigms import Links


@dataclass(frozen=True)
class Rules:
    """These hold the even rules only. Their methods take any rule, and -1 for none."""

    table: pd.DataFrame  # the six parts of the edit; its near `pairs`, `inflection` and `ratio`
    ends: Bytes  # rules × 2 × dimensions: the mean source and target in the grammar space
    hashes: np.ndarray  # of the edits, for both directions

    @classmethod
    def of(cls, graph: Graph, links: Links) -> Rules:
        edits, rule = graph.pairs.edits, graph.pairs.rule
        inflection = np.bincount(rule, links.p[: len(rule)] * graph.near) / graph.support.clip(1)
        table = pd.DataFrame(edits, columns=Edit._fields, dtype=str)
        table = table.assign(
            pairs=graph.support.astype(np.int32), inflection=inflection.astype(np.float32)
        )
        level = graph.listed.log_frequency
        ratio = np.bincount(rule, (level[graph.pairs.b] - level[graph.pairs.a]) * graph.near)
        table["ratio"] = (ratio / graph.support.clip(1)).astype(np.float32)
        hashes = _hashed([x for edit in edits for x in (edit, edit.inverse())])
        return cls(table, Bytes.of(np.stack(graph.ends, axis=1)), hashes)

    def edits(self, rules: np.ndarray) -> list[Edit]:
        parts = self.table.iloc[rules // 2, :6].to_numpy().tolist()
        return [
            Edit(*own).inverse() if rule % 2 else Edit(*own)
            for own, rule in zip(parts, rules.tolist(), strict=True)
        ]

    @cached_property
    def _by_hash(self) -> Table:
        return Table.of(self.hashes, np.arange(len(self.hashes)))

    def find(self, edits: list[Edit | None]) -> np.ndarray:
        return self._by_hash(_hashed([edit or Edit() for edit in edits]))

    @cached_property
    def _numbers(self) -> np.ndarray:
        return np.pad(
            self.table[["pairs", "inflection", "ratio"]].to_numpy(np.float32), [(0, 1), (0, 0)]
        )

    def pairs(self, rules: np.ndarray) -> np.ndarray:
        return self._numbers[rules // 2, 0]

    def inflection(self, rules: np.ndarray) -> np.ndarray:
        return self._numbers[rules // 2, 1]

    def ratio(self, rules: np.ndarray) -> np.ndarray:
        """The mean log10 of the target's frequency over the source's."""
        return self._numbers[rules // 2, 2] * np.where(rules % 2, -1, 1)

    def source(self, rules: np.ndarray) -> np.ndarray:
        (values, scale), (even, end) = self.ends, np.divmod(rules[rules >= 0], 2)
        found = np.zeros((len(rules), values.shape[2]), np.float32)
        found[rules >= 0] = values[even, end] * scale[even, None]
        return found

    def target(self, rules: np.ndarray) -> np.ndarray:
        return self.source(inverse(rules))

    def direction(self, rules: np.ndarray) -> np.ndarray:
        return unit(self.target(rules) - self.source(rules))


def inverse(rules: np.ndarray) -> np.ndarray:
    return np.where(rules < 0, -1, rules ^ 1)


def _hashed(edits: list[Edit]) -> np.ndarray:
    return Letters(["|".join(edit) for edit in edits]).hashes()


class Relatives(NamedTuple):
    """A row per word that was asked for, and link of that word."""

    asked: np.ndarray
    other: np.ndarray
    rule: np.ndarray  # from the word to the other; -1 for an irregular pair
    p: np.ndarray


class LinkIndex:
    def __init__(self, links: Links, size: int) -> None:
        self.links, origin = links, np.concatenate([links.a, links.b])
        self.order = np.sort(origin.astype(np.int64) << 32 | np.arange(len(origin))).astype(
            np.int32
        )
        self.number = np.bincount(origin, minlength=size + 1)  # the last serves word -1
        self.start = self.number.cumsum() - self.number

    def __call__(self, words: np.ndarray) -> Relatives:
        a, b, rule, p = self.links
        backward, link = np.divmod(
            self.order[runs(self.start[words], self.number[words])], max(len(a), 1)
        )
        rules = np.where(rule[link] < 0, -1, 2 * rule[link] + backward)
        asked = np.arange(len(words)).repeat(self.number[words])
        return Relatives(asked, np.where(backward, a[link], b[link]), rules, p[link])
