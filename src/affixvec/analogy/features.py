"""The evidence on each candidate d for a : b :: c : d, from vectors, spelling, counts and links."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from affixvec.analogy.by_vectors import by_vectors
from affixvec.analogy.constants import CONSTANTS
from affixvec.analogy.examples import Examples
from affixvec.analogy.shortlist import SOURCES, Shortlist
from affixvec.core.arrays import take_or
from affixvec.core.hashing import Letters, common_letters
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.scoring import Features, log_odds


class _Compared(NamedTuple):
    """What several features need. Each has a value per candidate."""

    changed: np.ndarray  # d is not c
    same_initial: np.ndarray  # of d and c
    rows: np.ndarray  # four rows: of a, b, c and d in the word list
    log_frequency: np.ndarray  # the same four, over that of an unlisted word


def features_of(
    lexicon: Lexicon, examples: Examples, found: Shortlist, sources: Collection[str]
) -> Features:
    """The lexicon's links rest on all three `sources`. An example by meaning has only CosMul."""
    asked, own, abc = Letters(examples.words), Letters(found.words), examples.abc[found.question].T
    rows = np.vstack([examples.rows[abc], found.rows[found.word]])
    log_frequency = take_or(lexicon.listed.log_frequency, rows, 0).astype(float)
    compared = _Compared(
        own.hashes()[found.word] != asked.hashes()[abc[2]],
        own.initials()[found.word] == asked.initials()[abc[2]],
        rows,
        np.where(rows < 0, 0, log_frequency - lexicon.listed.floor),
    )
    features: Features = {}
    if "vectors" in sources:
        features |= by_vectors(lexicon, examples, found, compared.changed)
    if "spelling" in sources:
        features |= _by_spelling(examples, found, compared, asked, own)
    if "counts" in sources:
        features |= _by_counts(found, compared)
    if set(sources) == set(SOURCES):
        features |= _by_links(lexicon, examples, found, compared)
    by_meaning = examples.by_meaning[found.question]
    features = {name: values * ~by_meaning for name, values in features.items()}
    return features | {"cosmul": np.log(found.cosmul.clip(1e-3)) * by_meaning}


def _by_spelling(
    examples: Examples, found: Shortlist, compared: _Compared, asked: Letters, own: Letters
) -> Features:
    (a, b, c), size, mine = (
        examples.abc[found.question].T,
        asked.words.size,
        own.words.size[found.word],
    )
    ours, theirs = own.words.stop[found.word], asked.words.stop[b]
    rhyme = sum(
        (own.hash((ours - k).clip(0), ours) == asked.hash((theirs - k).clip(0), theirs))
        & (np.minimum(mine, size[b]) >= k)
        for k in range(1, 6)
    )
    endings = np.array([*(len(edit.new_end) for edit in examples.edits.edits), 0])
    irregular, derivation = (
        (found.rule < 0) & compared.changed,
        1 - examples.inflection[found.question],
    )
    resembling = np.maximum(found.resembling, found.spelled > CONSTANTS.usual_spelling)
    return {
        "copied": found.copied,
        "copied_derivation": found.copied * derivation,
        "resembling_derivation": resembling * derivation,
        "default_spelling": found.default,
        "in_family": found.spelled > 0,
        "family_likelihood": np.log(found.spelled.clip(1e-3) * 1e3) / 3,
        "rhyme": np.minimum(rhyme / (endings[examples.edit[found.question]] + 1), 1),
        "length_mismatch": np.abs(mine - size[c] - size[b] + size[a]).clip(max=4) / 2,
        "likeliest_spelling": found.is_best(found.spelled),
        "irregular_letters": common_letters(own.sets()[found.word], asked.sets()[c]) * irregular,
        "irregular_initial": compared.same_initial & irregular,
        "as_is": ~compared.changed,
        "underived": ~compared.changed * found.best(found.copied) * derivation,
        "too_short": (mine < size[c]) * (4 - mine).clip(0),
    }


def _by_counts(found: Shortlist, compared: _Compared) -> Features:
    (a, b, c, d), listed = compared.log_frequency, compared.rows[3] >= 0
    expected, ratio = np.where((a > 0) & (b > 0), c + b - a, c).clip(0), (d - c).clip(-4, 1.5)
    return {
        "unlisted": ~listed & compared.changed,
        "unlisted_copy": ~listed * found.copied,
        "frequency_ratio": ratio,
        "frequency_if_spelled": ratio * np.maximum(found.copied, found.spelled),
        "commoner_than_expected": (d - expected).clip(0) * compared.changed,
    }


def _by_links(
    lexicon: Lexicon, examples: Examples, found: Shortlist, compared: _Compared
) -> Features:
    rules, question, changed = lexicon.rules, found.question, compared.changed
    _, b, c, d = compared.rows
    head_a, _, head_c, head_d = lexicon.heads(compared.rows)
    rule, inflection = examples.rule[question], examples.inflection[question]
    unlinked = CONSTANTS.unlinked * rules.inflection(found.rule)
    link = np.where(found.link > 0, found.link, unlinked).clip(0.01)
    together, irregular = (head_c == head_d) & (c >= 0), found.rule < 0
    of_another, no_rule = (
        ~together & (head_d != d) & (c >= 0),
        irregular & changed & (found.copied == 0),
    )
    # Among a family's spellings of a new word, only its ending decides.
    judged = np.where((d < 0) & (found.spelled > 0) & (rule >= 0), rule, found.rule)
    by_rule = np.maximum.reduce([found.copied, found.resembling, found.spelled])
    same_rule, same_family = _taken_elsewhere(lexicon, examples, found)
    other_slot = same_family & (by_rule < CONSTANTS.faint_spelling) & ~irregular
    few = _few_forms(lexicon, examples)[question]
    gap = _gap(found, compared, changed & ~other_slot) * rules.inflection(rule)
    ratio_mismatch = np.abs(rules.ratio(judged) - rules.ratio(rule))
    inflection_mismatch = np.abs(rules.inflection(found.rule) - inflection)
    no_linked_form = found.best((found.link > 0) * by_rule) < CONSTANTS.faint_spelling
    return {
        "unchanged_in_gap": ~changed * gap * few,
        "suppletive": together & irregular & ~compared.same_initial,
        "unchanged_of_few": ~changed * few,
        "unchanged_head": ~changed * (head_c == c) * (head_a == b) * few,
        "link": log_odds(link) / 3 * inflection * changed,
        "one_paradigm": together * inflection * changed,
        "form_of_another": of_another * (found.link < CONSTANTS.possible_link) * inflection,
        "irregular_of_another": of_another & irregular,
        "irregular_link": found.link * irregular,
        "unrelated": no_rule & (found.link == 0) & ~together,
        "no_rule": no_rule,
        "rule_size": np.log1p(rules.pairs(judged)) / 5,
        "rule_ratio_mismatch": ratio_mismatch * (np.minimum(rule, judged) >= 0),
        "rule_inflection_mismatch": inflection_mismatch * ~irregular * (by_rule == 0),
        "leads_elsewhere": same_rule & (found.copied == 0),
        "unchanged_beside_form": ~changed * found.best(found.link * by_rule),
        "cosmul_instead": found.is_best(found.cosmul) & no_linked_form,
    }


def _taken_elsewhere(
    lexicon: Lexicon, examples: Examples, found: Shortlist
) -> tuple[np.ndarray, np.ndarray]:
    """Whether a candidate's rule, and its family, lead from a to another word than b.

    Walk takes -s, so in walk : walked :: c : ? the rule -s gives no past.
    """
    asked, other, taken, p = lexicon.relatives(examples.rows[examples.abc[:, 0]])
    elsewhere = (other != examples.rows[examples.abc[asked, 1]]) & (taken >= 0)
    family, question = lexicon.families.of_rule + 1, found.question << 32
    by_rule = (asked << 32 | taken)[elsewhere & (p > CONSTANTS.possible_link)]
    by_family = (asked << 32 | family[taken])[elsewhere & (p > CONSTANTS.sure_link)]
    return np.isin(question | found.rule, by_rule), np.isin(
        question | family[found.rule], by_family
    )


def _gap(found: Shortlist, compared: _Compared, possible: np.ndarray) -> np.ndarray:
    """How far c's `possible` forms all fall short of the expected frequency, as putted does."""
    a, b, c, d = compared.log_frequency
    spelled = np.maximum.reduce([found.spelled, found.default, found.copied])
    forms = (spelled > CONSTANTS.faint_spelling) | (found.link > CONSTANTS.possible_link)
    return (np.minimum(c + b - a, c) - found.best(d * (possible & forms)) - 1).clip(0, 1.5)


def _few_forms(lexicon: Lexicon, examples: Examples) -> np.ndarray:
    """Per question, from 0 to 1. The fewer forms its words have, the more a missing one means."""
    few = CONSTANTS.few_forms
    sizes = np.bincount(lexicon.forms_of(examples.rows, 5 * few)[0], minlength=len(examples.rows))
    return (few / sizes[examples.abc].max(axis=1).clip(few)) ** 3
