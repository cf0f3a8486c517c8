"""Rule families: one relation, its spelling variants, and an operator pooled over them all.

Family 2k has the pairs of group k as they stand, and family 2k + 1 has them turned round.
"""

from collections import Counter, defaultdict
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from affixvec.core.hashing import Letters
from affixvec.core.threads import in_parallel
from affixvec.morphology.edits import Edit, EditTable
from affixvec.morphology.lexicon import Lexicon, load_pairs, save_pairs
from affixvec.morphology.ridge import Operator, fit_operator, load_operators, save_operators
from affixvec.morphology.space import Space, signal
from affixvec.paper.rules import describe

_CONTEXT = 3  # letters at the edge of a word that choose among a family's spellings
_MOST_PAIRS = 4000  # an operator gains nothing from more


class Family:
    """One direction of a group of pairs. Everything but the pairs is worked out when first used."""

    def __init__(self, lexicon: Lexicon, a: np.ndarray, b: np.ndarray, edits: list[Edit]) -> None:
        self.lexicon, self.a, self.b, self.edits = lexicon, a, b, edits
        self.rules = Counter(edits)
        self.fitted: Operator | None = None

    @cached_property
    def name(self) -> str:
        return str(self.rules.most_common(1)[0][0])

    @property
    def operator(self) -> Operator:
        # Not a cached_property: under Python 3.11 its lock would let one family fit at a time.
        if self.fitted is None:
            unit = self.lexicon.vectors.unit
            self.fitted = fit_operator(unit(self.a[:_MOST_PAIRS]), unit(self.b[:_MOST_PAIRS]))
        return self.fitted

    @cached_property
    def ratio(self) -> tuple[float, float]:
        """Centre and spread of log10 frequency(b) / frequency(a)."""
        ratios = self.lexicon.levels[self.b] - self.lexicon.levels[self.a]
        return float(ratios.mean()), float(ratios.std()) + 0.1

    @cached_property
    def sources(self) -> dict[str, set[str]]:
        """For each target word, the words that it comes from."""
        words, sources = self.lexicon.words, defaultdict(set)
        for a, b in zip(self.a.tolist(), self.b.tolist(), strict=True):
            sources[words[b]].add(words[a])
        return dict(sources)

    def _edges(self, word: str) -> list[str]:
        lengths = range(1, _CONTEXT + 1)
        return [word[:n] for n in lengths] if self._at_start else [word[-n:] for n in lengths]

    @cached_property
    def _at_start(self) -> bool:
        return self.rules.most_common(1)[0][0].side == "prefix"

    @cached_property
    def _by_edge(self) -> dict[str, dict[Edit, int]]:
        words = self.lexicon.words
        seen: dict[str, dict[Edit, int]] = defaultdict(dict)
        pairs = zip(self.a.tolist(), self.edits, strict=True)
        counted = Counter((edge, edit) for a, edit in pairs for edge in self._edges(words[a]))
        for (edge, edit), number in counted.items():
            seen[edge][edit] = number
        return dict(seen)

    def spell(self, word: str) -> dict[str, float]:
        """The forms of a lower-case word, with their probabilities.

        The edits' overall shares are refined by those seen at ever more of the word's edge. The
        word's own pairs do not count, just as when the weights were learned.
        """
        found = self._table.everywhere(Letters([word]))
        found = found.take(found.edit.argsort())
        edits = [self._table.edits[i] for i in found.edit]
        forms = dict(zip(edits, self._table.spell(found, [word]), strict=True))
        own = [word in self.sources.get(form, ()) for form in forms.values()]
        shares = [0.0] * len(forms)
        for seen in filter(None, [self.rules, *map(self._by_edge.get, self._edges(word))]):
            others = [max(seen.get(edit, 0) - n, 0) for edit, n in zip(forms, own, strict=True)]
            total = sum(others) + 2
            shares = [(n + 2 * p) / total for n, p in zip(others, shares, strict=True)]
        spelled: dict[str, float] = defaultdict(float)
        for form, share in zip(forms.values(), shares, strict=True):
            if share:
                spelled[form] += share
        return spelled

    @cached_property
    def _table(self) -> EditTable:
        return EditTable(list(self.rules))


class Families(list[Family]):
    """All families of a lexicon, from `choice.find_families`."""

    def __init__(self, lexicon: Lexicon, pairs: pd.DataFrame, space: Space) -> None:
        self.lexicon, self.pairs, self.space = lexicon, pairs, space
        a, b, edits = pairs["a"].to_numpy(), pairs["b"].to_numpy(), pairs["edit"].tolist()
        inverse = {edit: edit.inverse() for edit in set(edits)}
        for rows in pairs.groupby("family").indices.values():
            own = [edits[row] for row in rows.tolist()]
            self.append(Family(lexicon, a[rows], b[rows], own))
            self.append(Family(lexicon, b[rows], a[rows], [inverse[edit] for edit in own]))
        self.sizes = np.array([len(family.a) for family in self], int)

    def with_pairs(self, pairs: pd.DataFrame) -> "Families":
        """The families of other pairs, in the same space."""
        families = Families(self.lexicon, pairs, self.space)
        families.placed = self.placed
        return families

    @cached_property
    def placed(self) -> np.ndarray:
        """The lexicon's vectors in the families' space."""
        return self.space(self.lexicon.vectors.unit(slice(None)))

    @cached_property
    def of_edit(self) -> dict[Edit, dict[int, int]]:
        """For each edit, its number of pairs in each family that has it."""
        found: dict[Edit, dict[int, int]] = defaultdict(dict)
        for number, family in enumerate(self):
            for edit, pairs in family.rules.items():
                found[edit][number] = pairs
        return dict(found)

    @cached_property
    def profiles(self) -> np.ndarray:
        """Directions of the mean offset, source and target: 3 × families × dimensions.

        Each is shortened by as much as it is noise, so that a small family cannot win by luck.
        """
        profiles = np.empty((3, len(self), len(self.space.centre)), np.float32)
        for number in range(0, len(self), 2):
            family = self[number]
            some = slice(None, None, 1 + len(family.a) // 300)
            a, b = self.placed[family.a[some]], self.placed[family.b[some]]
            for i, rows in enumerate((b - a, a, b)):
                mean = rows.mean(axis=0)
                profiles[i, number] = mean * np.sqrt(max(signal(rows), 0)) / (mean @ mean + 1e-9)
        profiles[:, 1::2] = -profiles[0, ::2], profiles[2, ::2], profiles[1, ::2]
        return profiles

    def table(self) -> pd.DataFrame:
        """A row per family and rule, with examples and the family's cross-validated quality."""
        words, tables = self.lexicon.vectors.words, []
        for number, (family, operator) in enumerate(zip(self, self.operators(), strict=True)):
            quality, strength = operator.quality, operator.strength
            similar = np.argsort(-self.lexicon.vectors.cosines(family.a, family.b), kind="stable")
            tables += [
                (number, quality, strength, family.edits[i], words[family.a[i]], words[family.b[i]])
                for i in similar.tolist()
            ]
        key = ["family", "quality", "strength", "edit"]
        table = describe(
            pd.DataFrame(tables, columns=[*key, "a", "b"]).astype({"a": str, "b": str}), key
        )
        edits = table.pop("edit")
        table.insert(0, "rule", edits.map(str).astype(str))
        table.insert(1, "side", edits.map(lambda edit: edit.side).astype(str))
        return table.sort_values(["family", "pairs"], ascending=[True, False], ignore_index=True)

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        save_pairs(self.pairs, folder / "pairs.parquet")
        np.save(folder / "space.npy", np.vstack(self.space))
        np.save(folder / "profiles.npy", self.profiles)

    @classmethod
    def load(cls, folder: Path, lexicon: Lexicon) -> Self:
        space = np.load(folder / "space.npy")
        families = cls(lexicon, load_pairs(folder / "pairs.parquet"), Space(space[0], space[1:]))
        families.profiles = np.load(folder / "profiles.npy")
        return families

    def operators(self) -> list[Operator]:
        return list(in_parallel(lambda family: family.operator, self))

    def save_operators(self, folder: Path) -> None:
        """Apart from `save`: a set of questions needs few of them, and fits those itself."""
        save_operators(self.operators(), len(self.space.centre), folder)

    def load_operators(self, folder: Path) -> None:
        for family, operator in zip(self, load_operators(folder), strict=True):
            family.fitted = operator


def rule_table(paper_rules: pd.DataFrame, family_rules: pd.DataFrame) -> pd.DataFrame:
    """The paper's rules and the families' rules in one table, told apart by `method`."""
    tables = [paper_rules.assign(method="matrix"), family_rules.assign(method="affixvec")]
    columns = ["method", "rule", "side", "pairs", "family", "quality", "strength", "examples"]
    return pd.concat(tables, ignore_index=True)[columns].astype({"family": "Int64"})
