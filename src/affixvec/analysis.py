"""Analyse a word, by spelling alone, into a known word and the way from there."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from affixvec.edits import Edit
from affixvec.families import Families
from affixvec.spelling import shared_start
from affixvec.tries import LONGEST_AFFIX
from affixvec.vectors import Vectors
from affixvec.words import fold

KINDS = ("rule", "chain", "first part", "last part", "part", "similar spelling", "same start")
RULE, CHAIN, FIRST, LAST, PART, SIMILAR, START = range(len(KINDS))
HYPHENS = re.compile(r"[-‐–_/ ]+")

_SHORTEST = 3  # letters in a base word
_LONGEST = 60  # letters in a word that is taken apart
_MIN_PAIRS = 8  # of a rule
_PER_AFFIX = 12  # rules tried for each ending or beginning


class Step(NamedTuple):
    edit: Edit  # from the base toward the word
    family: int
    support: float  # log of the rule's number of pairs


Undoing = dict[str, list[tuple[Edit, int, Step]]]


class Analysis(NamedTuple):
    kind: int
    base: str
    entry: int
    steps: tuple[Step, ...]
    kept: int  # letters of the word that the base accounts for


class Analyser:
    def __init__(self, vectors: Vectors, families: Families) -> None:
        self.vectors, self.families = vectors, families

    @cached_property
    def known(self) -> dict[str, int]:
        """The entry of every word in lower case, by the lexicon's spelling where it has one."""
        words, lexicon = self.vectors.words, self.families.lexicon
        known = dict(
            zip(map(fold, reversed(words)), self.vectors.entries[::-1].tolist(), strict=True)
        )
        return known | dict(
            zip(lexicon.words[::-1], self.lexicon_entries[::-1].tolist(), strict=True)
        )

    @cached_property
    def lexicon_entries(self) -> np.ndarray:
        return self.vectors.find(self.families.lexicon.vectors.words)

    @cached_property
    def _undo(self) -> tuple[Undoing, Undoing]:
        """The edits that lead back to a base: by the ending they need, and by the beginning."""
        by_end: Undoing = defaultdict(list)
        by_start: Undoing = defaultdict(list)
        homes = self.families.of_edit
        for pairs, edit in sorted(((sum(h.values()), e) for e, h in homes.items()), reverse=True):
            tried = (
                by_start[edit.new_start]
                if edit.side in ("prefix", "both")
                else by_end[edit.new_end]
            )
            if pairs >= _MIN_PAIRS and len(tried) < _PER_AFFIX:
                family = max(homes[edit], key=homes[edit].__getitem__)
                tried.append(
                    (edit.inverse(), len("".join(edit[::2])), Step(edit, family, math.log(pairs)))
                )
        return dict(by_end), dict(by_start)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(set(self.families.lexicon.words))

    @cached_property
    def _less_a_letter(self) -> dict[str, str]:
        words = reversed(self.families.lexicon.words)  # so that the most frequent word wins
        return {w[:i] + w[i + 1 :]: w for w in words if len(w) > 4 for i in range(1, len(w))}

    def __call__(self, word: str, avoid: int = -1) -> list[Analysis]:
        """The analyses of a lower-case word that do not rest on the entry `avoid`."""
        if len(parts := HYPHENS.split(word)) > 1:
            found = self._by_parts(parts, avoid)
        elif len(word) <= _LONGEST:
            found = [*self._by_rules(word, avoid), *self._compounds(word), *self._by_likeness(word)]
        else:
            found = []
        best: dict[int, Analysis] = {}
        for analysis in found:
            best.setdefault(analysis.entry, analysis)
        best.pop(avoid, None)
        return list(best.values())

    def _by_parts(self, parts: list[str], avoid: int) -> list[Analysis]:
        """A hyphenated word is the same word without hyphens, or else the sum of its parts."""
        joined = "".join(parts)
        if self.known.get(joined, avoid) != avoid:
            return [Analysis(SIMILAR, joined, self.known[joined], (), len(joined))]
        found = []
        for part in filter(None, parts[:_LONGEST]):
            if part in self.known:
                found.append(Analysis(PART, part, self.known[part], (), len(part)))
            else:
                found += self._by_rules(part, avoid)[:1]
        return found

    def _by_rules(self, word: str, avoid: int) -> list[Analysis]:
        """Undo one edit; where that gives no known word, go on from the shorter results."""
        known, found = self.known, []
        frontier: list[tuple[str, tuple[Step, ...]]] = [(word, ())]
        for kind in (RULE, CHAIN, CHAIN):
            further = []
            for form, later in frontier:
                for base, added, step in self._undone(form):
                    if (entry := known.get(base, avoid)) != avoid:
                        if base != word and len(base) >= _SHORTEST:
                            found.append(
                                Analysis(kind, base, entry, (step, *later), len(base) - added)
                            )
                    elif not added and len(base) > 4:
                        further.append((base, (step, *later)))
            if any(analysis.kept > 4 for analysis in found):
                break
            frontier = sorted(further, key=lambda item: -item[1][0].support)[:3]
        return sorted(found, key=lambda analysis: -analysis.kept - analysis.steps[0].support / 4)

    def _undone(self, form: str) -> list[tuple[str, int, Step]]:
        """Each string that an edit turns into `form`, with the letters that undoing it adds."""
        (by_end, by_start), size = self._undo, len(form)
        undone = []
        for k in range(min(LONGEST_AFFIX, size - 2) + 1):
            if edits := by_end.get(form[size - k :]):
                stem = form[: size - k]
                undone += [
                    (undo.apply(form) or "" if undo.inner else stem + undo.new_end, added, step)
                    for undo, added, step in edits
                ]
            if edits := by_start.get(form[:k]):
                stem = form[k:]
                undone += [
                    (
                        undo.apply(form) or ""
                        if undo.end or undo.new_end
                        else undo.new_start + stem,
                        added,
                        step,
                    )
                    for undo, added, step in edits
                ]
        return undone

    def _compounds(self, word: str) -> Iterator[Analysis]:
        known = self.known
        for cut in range(_SHORTEST, len(word) - _SHORTEST + 1):
            first, last = word[:cut], word[cut:]
            if first in known and last in known:
                yield Analysis(FIRST, first, known[first], (), len(first))
                yield Analysis(LAST, last, known[last], (), len(last))

    def _by_likeness(self, word: str) -> Iterator[Analysis]:
        """Frequent words that are one slip away, and those that start most alike."""
        known, near = self.known, self._less_a_letter
        if len(word) > 4:
            for shorter in [word, *(word[:i] + word[i + 1 :] for i in range(1, len(word)))]:
                base = shorter if shorter in known and shorter != word else near.get(shorter)
                if base and base != word:
                    yield Analysis(SIMILAR, base, known[base], (), len(word) - 1)
        at = bisect_left(self._sorted, word)
        for base in self._sorted[max(at - 2, 0) : at + 3]:
            if (kept := shared_start(word, base)) > 4 and base != word:
                yield Analysis(START, base, known[base], (), kept)
