"""The paper's rules as changes of spelling, and how one is read off two words."""

from typing import NamedTuple

from affixvec.core.words import fold, shared_start


class Rule(NamedTuple):
    side: str  # prefix or suffix
    source: str  # the null affix is ""
    target: str

    def __str__(self) -> str:
        return f"<{self.source or 'null'},{self.target or 'null'}>"


def read_rule(a: str, b: str) -> Rule | None:
    """The rule that keeps the longest stem, a suffix rule on a tie; None without a shared stem."""
    a, b = fold(a), fold(b)
    start, end = shared_start(a, b), shared_start(a[::-1], b[::-1])
    if end > start:
        return Rule("prefix", a[:-end], b[:-end])
    return Rule("suffix", a[start:], b[start:]) if start else None
