"""Edits: rules that may also change a word inside its stem (Haus, Häuser) or at both ends."""

from functools import lru_cache
from typing import NamedTuple

from affixvec.spelling import Rule, shared_start

_NO_CHANGE = ("",) * 4


def _close(a: str, b: str) -> bool:
    return abs(len(a) - len(b)) <= 2 and (a.endswith(b) or b.endswith(a))


class Edit(NamedTuple):
    """What is replaced by what, at the start, inside, and at the end. Words are in lower case."""

    start: str = ""
    new_start: str = ""
    inner: str = ""
    new_inner: str = ""
    end: str = ""
    new_end: str = ""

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

    def inverse(self) -> "Edit":
        return Edit(self[1], self[0], self[3], self[2], self[5], self[4])

    def resembles(self, other: "Edit | None") -> bool:
        """Whether two changes of ending differ only at the joint, as <null,er> and <y,ier> do."""
        if not other or other[:4] != _NO_CHANGE or self[:4] != _NO_CHANGE:
            return False
        shared = (self.end and other.end) or (self.new_end and other.new_end)
        return bool(shared) and _close(self.end, other.end) and _close(self.new_end, other.new_end)

    def apply(self, word: str) -> str | None:
        """The changed word, or None where the edit does not fit. Inside, the last match changes."""
        stem = word[len(self.start) : max(len(word) - len(self.end), 0)]
        if not (stem and word.startswith(self.start) and word.endswith(self.end)):
            return None
        if self.inner:
            if (at := stem.rfind(self.inner, 0, -1)) < 0:
                return None
            stem = stem[:at] + self.new_inner + stem[at + len(self.inner) :]
        return self.new_start + stem + self.new_end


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
                kept, edit = (
                    start + run,
                    Edit("", "", a[start:x], b[start:y], a[x + run :], b[y + run :]),
                )
    if a[-1] == b[-1] and (end := shared_start(a[::-1], b[::-1])) > kept:
        kept, edit = end, Edit(a[:-end], b[:-end])
    for i, j in ((0, b.find(a[:3], 1, 7)), (a.find(b[:3], 1, 7), 0)):  # a prefix, and a new ending
        if i + j > 0 and (run := shared_start(a[i:], b[j:])) > kept:
            kept, edit = run, Edit(a[:i], b[:j], "", "", a[i + run :], b[j + run :])
    return (edit if kept > 1 else None), kept
