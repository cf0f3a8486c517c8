"""Read the example a : b of each question. Is it a change of form, and by which rule?"""

from typing import NamedTuple

import numpy as np

from affixvec.analogy.constants import CONSTANTS
from affixvec.core import limits
from affixvec.core.arrays import take_or, unit
from affixvec.core.hashing import Letters
from affixvec.core.words import fold, shared_start
from affixvec.morphology.edits import Applied, Edit, EditTable, align
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.spaces import centred

Question = tuple[str, str, str]


class Examples(NamedTuple):
    """A row per question, apart from `words`, `rows` and `entries`, which `abc` points into."""

    words: list[str]  # in lower case
    rows: np.ndarray  # in the word list
    entries: np.ndarray  # in the embedding
    abc: np.ndarray
    edits: EditTable
    edit: np.ndarray  # from a to b, or -1
    copied: Applied  # c under that edit
    rule: np.ndarray
    family: np.ndarray
    default: np.ndarray  # a larger family that makes the same change: -s for datum, data; or -1
    inflection: np.ndarray  # the probability that a and b are forms of one word
    by_meaning: np.ndarray  # the example is no change of form


class _Shown(NamedTuple):
    """What each distinct pair a, b shows."""

    rule: np.ndarray
    family: np.ndarray
    default: np.ndarray
    inflection: np.ndarray
    by_form: np.ndarray


def read_examples(lexicon: Lexicon, questions: list[Question], spelling: bool = True) -> Examples:
    numbers: dict[str, int] = {}
    numbered = [numbers.setdefault(w, len(numbers)) for q in questions for w in q]
    abc = np.array(numbered, int).reshape(-1, 3)
    words = [fold(word[: limits.ANALYSED_LENGTH]) for word in numbers]
    rows, entries = lexicon.listed.find(words), lexicon.vectors.find(list(numbers))
    pairs, example = np.unique(abc[:, :2], axis=0, return_inverse=True)
    spelled = [(words[a], words[b]) for a, b in pairs.tolist()]
    found = [_edit(a, b) if spelling else None for a, b in spelled]
    capitals = np.array([word[:1].isupper() for word in numbers], bool)[pairs.T]
    shown = _read_pairs(lexicon, spelled, found, rows[pairs].T, entries[pairs].T, capitals)
    *about, by_form = (column[example] for column in shown)

    edits = {edit: i for i, edit in enumerate(filter(None, dict.fromkeys(found)))}
    table, edit = (
        EditTable(list(edits)),
        np.array([edits[e] if e else -1 for e in found], int)[example],
    )
    letters, edited = Letters([words[c] for c in abc[:, 2].tolist()]), np.flatnonzero(edit >= 0)
    copied = table.apply(letters, edited, edit[edited])
    # A rare change counts too if it gives a real relative of c, or if vectors cannot answer.
    real = _is_near(lexicon, entries[abc[copied.word, 2]], lexicon.listed.by_hash(copied.hash))
    by_form[copied.word[real]] = True
    by_form[copied.word] |= (entries[abc[copied.word]] < 0).any(axis=1)
    rule, family, default, inflection = about
    return Examples(
        words, rows, entries, abc, table, edit, copied, rule, family, default, inflection, ~by_form
    )


def _read_pairs(
    lexicon: Lexicon,
    pairs: list[tuple[str, str]],
    edits: list[Edit | None],
    rows: np.ndarray,
    entries: np.ndarray,
    capitals: np.ndarray,
) -> _Shown:
    """`rows`, `entries` and `capitals` have a row for a and one for b."""
    (a, b), rules = rows, lexicon.rules
    asked, other, linked_by, p = lexicon.relatives(a)
    hit = np.flatnonzero(other == b[asked])
    link, rule = np.zeros(len(pairs), np.float32), rules.find(edits)
    link[asked[hit]] = p[hit]
    rule[asked[hit]] = np.where(linked_by[hit] < 0, rule[asked[hit]], linked_by[hit])
    one_paradigm = (lexicon.heads(a) == lexicon.heads(b)) & (a >= 0)
    linked = one_paradigm | (link > CONSTANTS.likely_link)
    nearest, cosine = _nearest_inflection(lexicon, *entries)

    # Without a stem in common, only the vectors can show a change of form: go, went; not dad, mom.
    initial = np.array([x[:1] == y[:1] for x, y in pairs], bool)
    hints = ((link > CONSTANTS.weak_link) | initial).astype(int) + (linked & initial)
    parallel = cosine > CONSTANTS.parallel - CONSTANTS.per_hint * hints
    irregular = parallel & (linked | lexicon.are_neighbours(a, b))
    by_rule = (link == 0) * rules.inflection(rule)
    inflection = np.maximum.reduce(
        [link, CONSTANTS.by_paradigm * (one_paradigm | irregular), by_rule]
    )

    # A rare suffix that is nothing like an inflection may stand for a meaning: prince, princess.
    faintly = cosine > CONSTANTS.faintly_parallel
    inflected = inflection > CONSTANTS.faint_inflection
    kept = np.array(
        [len(x) - len("".join(e[::2])) if e else 0 for (x, _), e in zip(pairs, edits, strict=True)],
        int,
    )
    inner = np.array([bool(edit and edit.inner) for edit in edits], bool)
    same_start = np.array([bool(edit and not any(edit[:2])) for edit in edits], bool)
    prefixed = np.array([y.endswith(x) or x.endswith(y) for x, y in pairs], bool)
    large = (rules.pairs(rule) >= CONSTANTS.large_rule) & (inflected | ~inner)
    suffixed = same_start & (kept >= 2) & (inflected | faintly) & ~_swaps_words(lexicon, edits)
    unlike = (inflection < CONSTANTS.name_inflection) & (cosine < CONSTANTS.name_parallel)
    names = capitals.all(axis=0) & ((kept < 3) | unlike)  # Tunis, Tunisia
    names |= (capitals[0] != capitals[1]) & (inflection < CONSTANTS.sure_link)  # Europe, euro
    by_form = ~names & (
        irregular | suffixed | (large & same_start) | ((large | linked) & (kept > 2))
    )
    by_form |= (prefixed & (kept > 4)) | np.array([x == y for x, y in pairs], bool)

    own = lexicon.families.of_rule[rule]
    family = np.where(own >= 0, own, np.where(irregular, nearest, -1))
    default = np.where(faintly & (nearest != own), nearest, -1)
    return _Shown(rule, family, default, inflection, by_form)


def _edit(a: str, b: str) -> Edit | None:
    edit, kept = align(a, b)
    return edit if 2 * kept >= min(len(a), len(b)) or shared_start(a, b) > 2 else None


def _swaps_words(lexicon: Lexicon, edits: list[Edit | None]) -> np.ndarray:
    """Whether an edit changes one word of a compound for another: stepson, stepdaughter."""
    ends = [part if len(part) > 2 else "" for edit in edits for part in (edit or Edit())[4:]]
    rows = lexicon.listed.find(ends).reshape(-1, 2)
    return np.logical_and.reduce((rows >= 0) & (rows < CONSTANTS.common_words), axis=1)


def _nearest_inflection(
    lexicon: Lexicon, a: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The large inflection family whose offset is most like b - a, and their cosine."""
    rules, main, spaces = lexicon.rules, lexicon.families.main_rule, lexicon.spaces
    large = np.flatnonzero(rules.inflection(main) > CONSTANTS.likely_inflection)[
        : CONSTANTS.inflections
    ]
    if not len(large):
        return np.full(len(a), -1), np.zeros(len(a))
    x, y = (spaces.grammar(centred(lexicon.vectors, entries, spaces.centre)) for entries in (a, b))
    cosines = unit(y - x) @ rules.direction(main[large]).T * ((a >= 0) & (b >= 0))[:, None]
    best = (cosines + CONSTANTS.per_size * np.log(rules.pairs(main[large]))).argmax(axis=1)
    return large[best], cosines[np.arange(len(a)), best]


def _is_near(lexicon: Lexicon, entries: np.ndarray, rows: np.ndarray) -> np.ndarray:
    theirs = take_or(lexicon.listed.entry, rows, -1)
    cosines = np.vecdot(
        *(centred(lexicon.vectors, e, lexicon.spaces.centre) for e in (entries, theirs))
    )
    return cosines > lexicon.parents.chance
