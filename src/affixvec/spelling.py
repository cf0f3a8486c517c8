"""The paper's rules as changes of spelling: reading one off two words, and applying it."""

from typing import NamedTuple

from affixvec.words import fold, recase, tidy


class Rule(NamedTuple):
    side: str  # prefix or suffix
    source: str  # the null affix is ""
    target: str

    def __str__(self) -> str:
        return f"<{self.source or 'null'},{self.target or 'null'}>"

    def apply(self, word: str) -> str | None:
        """The changed word, or None if `word` lacks the source affix or a stem beside it."""
        if len(word) <= len(self.source):
            return None
        if self.side == "prefix":
            return self.target + word[len(self.source) :] if word.startswith(self.source) else None
        return word.removesuffix(self.source) + self.target if word.endswith(self.source) else None


def shared_start(a: str, b: str) -> int:
    """How many letters two words have in common at their start."""
    shared = 0
    for x, y in zip(a, b, strict=False):
        if x != y:
            break
        shared += 1
    return shared


def read_rule(a: str, b: str) -> Rule | None:
    """The rule that keeps the longest stem, a suffix rule on a tie; None without a shared stem."""
    a, b = fold(a), fold(b)
    start, end = shared_start(a, b), shared_start(a[::-1], b[::-1])
    if end > start:
        return Rule("prefix", a[:-end], b[:-end])
    return Rule("suffix", a[start:], b[start:]) if start else None


def by_spelling(a: str, b: str, c: str) -> str | None:
    """The method `spelling`: change c as a changes into b. No vectors, no word list."""
    rule = read_rule(a, b)
    changed = rule and rule.apply(fold(c))
    return recase(changed, tidy(c)) if changed else None
