"""One shortlist per question: c itself, its relatives and neighbours, spellings, CosMul's best."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from affixvec.analogy.baselines import best_by_cosmul
from affixvec.analogy.constants import CONSTANTS
from affixvec.analogy.examples import Examples, Question
from affixvec.core.arrays import best_few, group_max, runs, take_or
from affixvec.core.hashing import Letters
from affixvec.core.words import fold
from affixvec.morphology.lexicon import Lexicon

SOURCES = ("vectors", "spelling", "counts")


class Shortlist(NamedTuple):
    """A row per question and candidate, apart from `words`, `rows` and `entries`."""

    words: list[str]  # the distinct candidates: in lower case, or as the embedding spells them
    rows: np.ndarray  # in the word list
    entries: np.ndarray  # in the embedding
    question: np.ndarray
    word: np.ndarray
    rule: np.ndarray  # from c to it, or -1
    link: np.ndarray  # the probability of its link to c, or 0
    spelled: np.ndarray  # the probability that the example's family spells c so, or 0
    default: np.ndarray  # the same for the example's default family
    copied: np.ndarray  # the example's own edit gives it
    resembling: np.ndarray  # an edit gives it that differs from the example's only at the joint
    cosmul: np.ndarray  # its score, or 0 if it is not among the best

    def best(self, values: np.ndarray) -> np.ndarray:
        """Per candidate, the highest value on its shortlist, or 0."""
        return group_max(self.question, values, self.question.max(initial=0) + 1)[self.question]

    def is_best(self, values: np.ndarray) -> np.ndarray:
        return (values > 0) & (values == self.best(values))


def shortlist(
    lexicon: Lexicon,
    questions: list[Question],
    examples: Examples,
    sources: Collection[str] = SOURCES,
) -> Shortlist:
    """A source that is left out proposes nothing. Relatives rest on all three."""
    c, found = (
        [examples.words[i] for i in examples.abc[:, 2].tolist()],
        _Proposals(lexicon, "counts" in sources),
    )
    by_form = np.flatnonzero(~examples.by_meaning)
    # A change that shows neither in the word list nor in the vectors can only be copied.
    unseen = (examples.rule < 0) & (examples.entries[examples.abc[:, :2]] < 0).any(axis=1)
    own = np.setdiff1d(by_form, examples.copied.word[unseen[examples.copied.word]])
    found.add_words(own, [c[i] for i in own.tolist()])
    if "spelling" in sources:
        copied = examples.copied.take(~examples.by_meaning[examples.copied.word])
        found.add_words(
            copied.word, examples.edits.spell(copied, c), rule=examples.rule[copied.word], copied=1
        )
        _spell(lexicon, c, np.where(examples.by_meaning, -1, examples.family), found, "spelled")
        _spell(lexicon, c, np.where(examples.by_meaning, -1, examples.default), found, "default")
        _resemble(lexicon, c, examples, found)
    if set(sources) == set(SOURCES):
        _relate(lexicon, own, examples.rows[examples.abc[own, 2]], found)
    if "vectors" in sources:
        asked = np.flatnonzero(
            examples.by_meaning
            | (
                (examples.inflection < CONSTANTS.likely_inflection)
                & (examples.entries[examples.abc] >= 0).all(axis=1)
            )
            | ("spelling" not in sources)
        )
        best = best_by_cosmul(lexicon.vectors, [questions[i] for i in asked], CONSTANTS.by_meaning)
        row, place = np.nonzero(best.entries >= 0)
        names = [name or "" for name in lexicon.vectors.names(best.entries[row, place])]
        names = [
            n if examples.by_meaning[i] else fold(n) for n, i in zip(names, asked[row], strict=True)
        ]
        found.add_words(asked[row], names, cosmul=best.scores[row, place])
    return found.merged()


class _Proposals:
    """Candidates are numbered by their rows in the word list, and those it lacks after them."""

    def __init__(self, lexicon: Lexicon, by_list: bool) -> None:
        self.by_list = by_list  # whether a spelling is proposed just because it is listed
        self.lexicon, self.unlisted = lexicon, dict[str, int]()
        self.parts: list[dict[str, np.ndarray]] = []

    def add(self, question: np.ndarray, word: np.ndarray, **evidence: np.ndarray | int) -> None:
        columns: dict[str, np.ndarray | int] = {
            "question": question,
            "word": word,
            "rule": -1,
            "link": 0,
            "spelled": 0,
            "default": 0,
            "copied": 0,
            "resembling": 0,
            "cosmul": 0,
            **evidence,
        }
        self.parts.append({name: np.broadcast_to(v, len(word)) for name, v in columns.items()})

    def add_words(
        self, question: np.ndarray, words: list[str], **evidence: np.ndarray | int
    ) -> None:
        rows, size = self.lexicon.listed.find(words), len(self.lexicon.listed)
        for i in np.flatnonzero(rows < 0).tolist():
            rows[i] = self.unlisted.setdefault(words[i], size + len(self.unlisted))
        self.add(question, rows, **evidence)

    def listed_among(self, hashes: np.ndarray) -> np.ndarray:
        return np.flatnonzero((self.lexicon.listed.by_hash(hashes) >= 0) & self.by_list)

    def merged(self) -> Shortlist:
        listed, more = self.lexicon.listed, list(self.unlisted)
        columns = {
            name: np.concatenate([part[name] for part in self.parts]) for name in self.parts[0]
        }
        keys, which = np.unique(
            columns.pop("question") << 32 | columns.pop("word"), return_inverse=True
        )
        word, numbers = pd.factorize(keys & 0xFFFFFFFF)
        words = [
            listed.words[i] if i < len(listed) else more[i - len(listed)] for i in numbers.tolist()
        ]
        rows = np.where(numbers < len(listed), numbers, -1)
        entries = take_or(listed.entry, rows, -1)
        entries[rows < 0] = self.lexicon.vectors.find([words[i] for i in np.flatnonzero(rows < 0)])
        rule = group_max(which, columns.pop("rule"), len(keys), -1)
        evidence = (
            group_max(which, values.astype(np.float32), len(keys)) for values in columns.values()
        )
        return Shortlist(words, rows, entries, keys >> 32, word, rule, *evidence)


def _spell(
    lexicon: Lexicon, c: list[str], family: np.ndarray, found: _Proposals, evidence: str
) -> None:
    """By each of the family's edits that fits, as likely as it is for words that end as c does."""
    families, letters = lexicon.families, Letters(c)
    own, rules = (families.members[name].to_numpy() for name in ("family", "rule"))
    start = own.searchsorted(family)
    number = (own.searchsorted(family, "right") - start).clip(max=CONSTANTS.family_edits)
    applied = families.table.apply(letters, np.arange(len(c)).repeat(number), runs(start, number))
    p = families.endings(letters, applied.word, rules[applied.edit], family[applied.word])
    kept = np.union1d(
        best_few(applied.word, p, CONSTANTS.spellings), found.listed_among(applied.hash)
    )
    applied = applied.take(kept)
    found.add_words(
        applied.word,
        families.table.spell(applied, c),
        rule=rules[applied.edit],
        **{evidence: p[kept] + 1e-6},
    )


def _resemble(lexicon: Lexicon, c: list[str], examples: Examples, found: _Proposals) -> None:
    """A derivation's spellings have too few pairs to be sure of one family: rely, reliable."""
    families, table = lexicon.families, lexicon.families.table
    asked = np.flatnonzero(
        ~examples.by_meaning
        & (examples.edit >= 0)
        & ((examples.inflection < CONSTANTS.sure_link) | (examples.family < 0))
    )
    alike = {
        e: families.resembling(examples.edits.edits[e]) for e in set(examples.edit[asked].tolist())
    }
    tried = [alike[e] for e in examples.edit[asked].tolist()]
    letters = Letters(c)
    applied = table.apply(
        letters,
        asked.repeat([len(some) for some in tried]),
        np.array([i for some in tried for i in some], int),
    )
    rule, family, pairs = (
        families.members[name].to_numpy()[applied.edit] for name in ("rule", "family", "pairs")
    )
    merit = (
        families.endings(letters, applied.word, rule, family)
        * np.log1p(pairs)
        * (1 + table.removed[applied.edit])
    )
    kept = np.union1d(best_few(applied.word, merit, 1), found.listed_among(applied.hash))
    found.add_words(
        applied.word[kept], table.spell(applied.take(kept), c), rule=rule[kept], resembling=1
    )


def _relate(lexicon: Lexicon, question: np.ndarray, c: np.ndarray, found: _Proposals) -> None:
    asked, other, rule, p = lexicon.relatives(c)
    best = best_few(asked, p, CONSTANTS.relatives)
    asked, other, rule, p = asked[best], other[best], rule[best], p[best]
    # A small rule whose other links are far less likely is a coincidence (foot, feet),
    # unless it only adds to c (put, putting).
    rules, words = lexicon.rules, lexicon.listed.words
    odd = (rules.pairs(rule) < CONSTANTS.small_rule) & (
        p > np.maximum(CONSTANTS.above_rule * rules.inflection(rule), CONSTANTS.irregular_link)
    )
    rule[[i for i in np.flatnonzero(odd) if words[c[asked[i]]] not in words[other[i]]]] = -1
    found.add(question[asked], other, rule=rule, link=p)
    for asked, other in (lexicon.forms_of(c, CONSTANTS.forms), lexicon.neighbours_of(c)):
        found.add(question[asked], other)
