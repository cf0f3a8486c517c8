"""Edits: changes of spelling at a word's start, inside it, and at its end.

`align` reads an edit off two words, and `EditTable` applies edits. Each undoes the other.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from affixvec.core.arrays import runs
from affixvec.core.hashing import Letters, Pieces, Table
from affixvec.core.words import Words, shared_start
from affixvec.paper.affix_rules import Rule

_NO_CHANGE = ("",) * 4


def _close(a: str, b: str) -> bool:
    return abs(len(a) - len(b)) <= 2 and (a.endswith(b) or b.endswith(a))


class Edit(NamedTuple):
    """What is replaced by what. Haus → Häuser is Edit(inner="a", new_inner="ä", new_end="er")."""

    start: str = ""
    new_start: str = ""
    inner: str = ""
    new_inner: str = ""
    end: str = ""
    new_end: str = ""

    @classmethod
    def of(cls, rule: Rule) -> Edit:
        return cls(*rule[1:]) if rule.side == "prefix" else cls(*_NO_CHANGE, *rule[1:])

    def __str__(self) -> str:
        """As the paper writes rules. Several parts are joined: <a,ä>…<null,er>."""
        changes = [Rule("", *self[i : i + 2]) for i in (0, 2, 4) if any(self[i : i + 2])]
        return "…".join(map(str, changes))

    @property
    def side(self) -> str:
        if self.inner:
            return "inner"
        at_start, at_end = any(self[:2]), any(self[4:])
        return "both" if at_start and at_end else "prefix" if at_start else "suffix"

    def inverse(self) -> Edit:
        return Edit(self[1], self[0], self[3], self[2], self[5], self[4])

    def resembles(self, other: Edit | None) -> bool:
        """Whether two changes of ending differ only at the joint, as <null,er> and <y,ier> do."""
        if not other or other[:4] != _NO_CHANGE or self[:4] != _NO_CHANGE:
            return False
        shared = (self.end and other.end) or (self.new_end and other.new_end)
        return bool(shared) and _close(self.end, other.end) and _close(self.new_end, other.new_end)

    def apply(self, word: str) -> str | None:
        """The changed word, or None where the edit does not fit."""
        return apply_each([self], [word])[0]


class Applied(NamedTuple):
    """A row per word and edit that fits it."""

    word: np.ndarray
    edit: np.ndarray
    cuts: np.ndarray  # four places in the word: it keeps the letters from 0 to 1 and from 2 to 3
    size: np.ndarray  # of the result
    hash: np.ndarray  # of the result, which `EditTable.spell` spells out

    def take(self, rows: np.ndarray) -> Applied:
        return Applied(*(column[rows] for column in self))


class EditTable:
    """Applies many edits to many lower-case words at once.

    An edit fits a word that has its start and its end with a stem between them. Inside the stem,
    the last match short of the last letter changes.
    """

    def __init__(self, edits: Sequence[Edit]) -> None:
        self.edits = edits
        parts = Letters([part for edit in edits for part in edit])
        self._size, self._hash = (
            x.reshape(-1, 6).T.copy() for x in (parts.words.size, parts.hashes())
        )
        self.removed, self.added = self._size[::2].sum(axis=0), self._size[1::2].sum(axis=0)

    @cached_property
    def _by_affix(self) -> list[tuple[int, Table, np.ndarray, np.ndarray]]:
        """The edits that need a start by that, and the others by their end."""
        found = []
        for part, own in ((0, self._size[0] > 0), (4, self._size[0] == 0)):
            group, hashes = pd.factorize(self._hash[part, own])
            members = np.flatnonzero(own)[group.argsort(kind="stable")]
            longest = int(self._size[part, own].max(initial=-1))
            found.append(
                (longest, Table(hashes, np.arange(len(hashes))), np.bincount(group), members)
            )
        return found

    def everywhere(self, letters: Letters, words: Pieces | None = None) -> Applied:
        """Every edit on every word that it fits, in the order of the words."""
        words = letters.words if words is None else words
        numbered, word, edit = words._replace(word=np.arange(len(words.word))), [], []
        for at_end, (longest, table, number, members) in enumerate(self._by_affix):
            (asked, start, stop), k = numbered.each(0, np.minimum(words.size - 1, longest))
            group = table(
                letters.hash(stop - k, stop) if at_end else letters.hash(start, start + k)
            )
            asked, group = asked[group >= 0], group[group >= 0]
            word.append(asked.repeat(number[group]))
            edit.append(members[runs((number.cumsum() - number)[group], number[group])])
        order = np.concatenate(word).argsort(kind="stable")
        return self.apply(letters, np.concatenate(word)[order], np.concatenate(edit)[order], words)

    def apply(
        self, letters: Letters, word: np.ndarray, edit: np.ndarray, words: Pieces | None = None
    ) -> Applied:
        """`edit[i]` on `word[i]`, where it fits."""
        _, first, last = (letters.words if words is None else words).take(word)
        size, part = self._size, self._hash
        start, stop = first + size[0][edit], last - size[4][edit]
        at = stop.copy()  # where the inner change is
        inside = np.flatnonzero(size[2][edit])
        at[inside] = self._last_match(letters, stop[inside], edit[inside])
        fits = (start < stop) & (start <= at)
        for begin, end, k in (first, start, 0), (stop, last, 4):
            some = np.flatnonzero(fits & (begin < end))
            fits[some] = letters.hash(begin[some], end[some]) == part[k][edit[some]]
        rows = np.flatnonzero(fits)
        word, edit, first, start, at, stop = (x[rows] for x in (word, edit, first, start, at, stop))
        after, result, i = at + size[2][edit], part[5][edit], np.flatnonzero(at < stop)
        result[i] = letters.join(letters.hash(after[i], stop[i]), stop[i] - after[i], result[i])
        result[i] = letters.join(part[3][edit[i]], size[3][edit[i]], result[i])
        result = letters.join(letters.hash(start, at), at - start, result)
        result = letters.join(part[1][edit], size[1][edit], result)
        cuts = (np.stack([start, at, after, stop]) - first).T
        return Applied(word, edit, cuts, at - start + stop - after + self.added[edit], result)

    def _last_match(self, letters: Letters, stop: np.ndarray, edit: np.ndarray) -> np.ndarray:
        """The last place in all the letters where each edit's inner part ends before `stop`."""
        if not len(edit):
            return stop
        which, hashes = pd.factorize(self._hash[2, edit])
        table, total = Table(hashes, np.arange(len(hashes))), int(letters.words.stop[-1]) + 1
        matches = [np.array([-1])]  # as part × total + place
        for size in np.unique(self._size[2, edit]).tolist():
            place = np.arange(max(total - size, 0))
            part = table(letters.hash(place, place + size))
            matches.append((part * total + place)[part >= 0])
        ordered = np.sort(np.concatenate(matches))
        latest = which * total + np.maximum(stop - self._size[2, edit] - 1, -1)
        return ordered[ordered.searchsorted(latest, "right") - 1] - which * total

    def spell(self, applied: Applied, words: Words) -> list[str]:
        rows = zip(
            applied.word.tolist(), applied.edit.tolist(), *applied.cuts.T.tolist(), strict=True
        )
        return [
            f"{(new := self.edits[edit])[1]}{words[w][i:j]}{new[3]}{words[w][k:m]}{new[5]}"
            for w, edit, i, j, k, m in rows
        ]


def apply_each(edits: Sequence[Edit | None], words: Words) -> list[str | None]:
    """Each word under its own edit; None where it has none, or that does not fit."""
    numbers = {edit: i for i, edit in enumerate(filter(None, dict.fromkeys(edits)))}
    rows = np.flatnonzero([edit is not None for edit in edits])
    table, which = EditTable(list(numbers)), [numbers[edit] for edit in edits if edit]
    applied = table.apply(Letters(words), rows, np.array(which, int))
    spelled = dict(zip(applied.word.tolist(), table.spell(applied, words), strict=True))
    return [spelled.get(row) for row in range(len(words))]


@lru_cache(1 << 16)
def align(a: str, b: str) -> tuple[Edit | None, int]:
    """The edit from a to b that keeps the most letters, and how many. None if it keeps under 2."""
    if a > b:  # so that the two directions are always each other's inverse
        edit, kept = align(b, a)
        return edit and edit.inverse(), kept
    start = shared_start(a, b)
    kept, edit = start, Edit(end=a[start:], new_end=b[start:])
    if start == min(len(a), len(b)):
        return (edit if kept > 1 else None), kept
    for i, j in ((1, 1), (1, 2), (2, 1), (2, 2)):  # one or two letters replaced inside
        x, y = start + i, start + j
        if a[x : x + 1] == b[y : y + 1] and a[x - 1 : x] != b[y - 1 : y]:
            run = shared_start(a[x:], b[y:])
            if start + run > kept:
                kept, edit = start + run, _inner_edit(a[: x + run], b[: y + run], start, run)
                edit = edit._replace(end=a[x + run :], new_end=b[y + run :])
    for i, j in ((0, 2), (2, 0), (0, 3), (3, 0)) if start else ():  # aufmachen, aufgemacht
        x, y = start + i, start + j
        if (run := shared_start(a[x:], b[y:])) > 2 and start + run > kept:
            kept, edit = start + run, Edit(a[:x], b[:y], "", "", a[x + run :], b[y + run :])
    if a[-1] == b[-1] and (end := shared_start(a[::-1], b[::-1])) > kept:
        kept, edit = end, Edit(a[:-end], b[:-end])
    for i, j in ((0, b.find(a[:3], 1, 7)), (a.find(b[:3], 1, 7), 0)):  # a prefix, and a new ending
        if i + j > 0 and (run := shared_start(a[i:], b[j:])) > kept:
            kept, edit = run, Edit(a[:i], b[:j], "", "", a[i + run :], b[j + run :])
    return (edit if kept > 1 else None), kept


def _inner_edit(a: str, b: str, start: int, run: int) -> Edit:
    """Between two stems that differ after `start` letters and agree again in their last `run`.

    In sceptical → skeptical the last c is the wrong one, so the edit takes more letters: ce → ke.
    """
    while not a.rfind(a[start:-run], 0, -1) == b.rfind(b[start:-run], 0, -1) == start:
        run -= 1
    return Edit(inner=a[start:-run], new_inner=b[start:-run])
