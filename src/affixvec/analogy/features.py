"""The evidence on each candidate d for a : b :: c : d, from vectors, spelling and counts."""

import numpy as np

from affixvec.analogy.examples import Examples
from affixvec.analogy.shortlist import Shortlist
from affixvec.core.arrays import group_max, lengths, unit
from affixvec.core.hashing import Letters, common_letters
from affixvec.core.threads import by_rows
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.scoring import Features, log_odds
from affixvec.morphology.slots import Slots


def features_of(lexicon: Lexicon, examples: Examples, found: Shortlist) -> dict[str, Features]:
    """By source. "all" has what needs all three, and "meaning" serves the other kind of example."""
    asked = Letters(examples.words).hashes()[examples.abc[found.question]]
    own = Letters(found.words)
    same = own.hashes()[found.word, None] == asked  # d is a, b or c
    by_meaning = examples.by_meaning[found.question]
    features = {
        "vectors": _by_vectors(lexicon, examples, found, ~same[:, 2]),
        "spelling": _by_spelling(examples, found, own, same),
        "counts": _by_counts(lexicon, examples, found, ~same[:, 2]),
        "all": _by_links(lexicon, examples, found, ~same[:, 2]),
    }
    features = {
        source: {n: v * ~by_meaning for n, v in some.items()} for source, some in features.items()
    }
    return features | {"meaning": {"cosmul": np.log(found.cosmul.clip(1e-3)) * by_meaning}}


def _by_vectors(
    lexicon: Lexicon, examples: Examples, found: Shortlist, changed: np.ndarray
) -> Features:
    rules, (a, b, c) = lexicon.rules, examples.abc.T
    asked, offered = (
        Slots.of(lexicon, examples.rows, examples.entries),
        Slots.of(lexicon, found.rows, found.entries),
    )
    # A rule stands in for what a word lacks; a family's main rule for that of an irregular pair.
    rule = np.where(
        examples.rule < 0, np.append(lexicon.families.main_rule, -1)[examples.family], examples.rule
    )
    source, target = rules.source(rule), rules.target(rule)
    expected_a, expected_b = _or(asked.expected[a], source), _or(asked.expected[b], target)
    slot_a, slot_b, slot_c = (
        _or(asked.grammar[a], expected_a),
        _or(asked.grammar[b], expected_b),
        _or(asked.grammar[c], asked.expected[c]),
    )
    shown = slot_b - slot_a
    ruled = _or(unit(target - source), unit(shown))
    drift_b = _or(asked.drift[b], ruled)
    plain_shown = (
        unit(asked.plain[b] - asked.plain[a])
        * (examples.entries[examples.abc] >= 0).all(axis=1)[:, None]
    )
    usual = np.vecdot(asked.meaning[a], asked.meaning[b])
    unit_a, unit_b, unit_shown, unit_expected = (
        unit(slot_a),
        unit(slot_b),
        unit(shown),
        unit(expected_b),
    )
    names = (
        "rule_offset",
        "rule_by_rule",
        "slot",
        "expected",
        "residual",
        "drift",
        "drift_to_residual",
        "rule_target",
        "plain_offset",
        "step_mismatch",
        "meaning",
    )

    def compared(q: np.ndarray, d: np.ndarray, step: np.ndarray, new: np.ndarray) -> np.ndarray:
        start, end = rules.source(step), rules.target(step)
        expected, way = _or(offered.expected[d], end), unit(end - start)
        slot, drift = _or(offered.grammar[d], expected), _or(offered.drift[d], way)
        change = (slot - _or(slot_c[q], start)) * new[:, None]  # rounding is no change
        offset = unit(change)
        way = _or(way, offset)
        residual = _or(offered.residual[d], drift)
        pairs = [
            (way, unit_shown[q]), (way, ruled[q]),
            (unit(slot), unit_b[q]), (unit(expected), unit_expected[q]),
            (residual, _or(asked.residual[b[q]], drift_b[q])), (drift, drift_b[q]),
            (drift, asked.residual[b[q]]),
            (unit(_or(end, slot)), unit_b[q]),
            (unit(offered.plain[d] - asked.plain[c[q]]), plain_shown[q]),
        ]  # fmt: skip
        mismatch = np.abs(np.log((lengths(change) + 1) / (lengths(shown[q]) + 1)))
        meaning = np.vecdot(offered.meaning[d], asked.meaning[c[q]])
        return np.column_stack([*(np.vecdot(x, y) for x, y in pairs), mismatch, meaning])

    features = dict(
        zip(
            names,
            by_rows(compared, found.question, found.word, found.rule, changed, size=2048).T,
            strict=True,
        )
    )
    known = (found.entries[found.word] >= 0) & (examples.entries[c] >= 0)[found.question]
    meaning = features.pop("meaning")
    best = _best(found, meaning * changed)
    spelled = np.maximum(found.copied, found.spelled)
    in_slot = np.vecdot(unit(slot_c), unit_b - unit_a)
    return features | {
        "meaning_gap": (best - meaning) * known * changed,
        "meaning_gap_if_spelled": (best - meaning) * known * changed * spelled,
        "meaning_under_example": (usual[found.question] - meaning).clip(0) * known * changed,
        "step_mismatch": features["step_mismatch"] * changed,
        "plain_offset": features["plain_offset"] * known,
        "no_vector": ~known & changed,
        "unchanged_between_slots": ~changed * (in_slot + 0.3).clip(0, 0.3)[found.question],
        "unchanged_in_slot": ~changed * in_slot[found.question],
    }


def _or(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """`rows`, with `others` in place of those that are zero."""
    return np.where(rows[:, -1:] != 0, rows, others)


def _by_spelling(examples: Examples, found: Shortlist, own: Letters, same: np.ndarray) -> Features:
    asked, (a, b, c) = Letters(examples.words), examples.abc[found.question].T
    size, mine = asked.words.size, own.words.size[found.word]
    ours, theirs = own.words.stop[found.word], asked.words.stop[b]
    rhyme = sum(
        (own.hash((ours - k).clip(0), ours) == asked.hash((theirs - k).clip(0), theirs))
        & (np.minimum(mine, size[b]) >= k)
        for k in range(1, 6)
    )
    ending = np.array([len(edit.new_end) for edit in examples.edits.edits] + [0])[
        examples.edit[found.question]
    ]
    irregular = (found.rule < 0) & ~same[:, 2]
    return {
        "copied": found.copied,
        "copied_derivation": found.copied * (1 - examples.inflection[found.question]),
        "resembling_derivation": np.maximum(found.resembling, found.spelled > 0.2)
        * (1 - examples.inflection[found.question]),
        "default_spelling": found.default,
        "in_family": found.spelled > 0,
        "family_likelihood": np.log(found.spelled.clip(1e-3) * 1e3) / 3,
        "rhyme": np.minimum(rhyme / (ending + 1), 1),
        "length_mismatch": np.abs(mine - size[c] - size[b] + size[a]).clip(max=4) / 2,
        "likeliest_spelling": _is_best(found, found.spelled),
        "irregular_letters": common_letters(own.sets()[found.word], asked.sets()[c]) * irregular,
        "irregular_initial": (own.initials()[found.word] == asked.initials()[c]) & irregular,
        "as_is": same[:, 2],
        "underived": same[:, 2]
        * _best(found, found.copied)
        * (1 - examples.inflection[found.question]),
        "too_short": (mine < size[c]) * (4 - mine).clip(0),
    }


def _by_counts(
    lexicon: Lexicon, examples: Examples, found: Shortlist, changed: np.ndarray
) -> Features:
    level = np.append(lexicon.listed.log_frequency - lexicon.listed.floor, 0)
    a, b, c = level[examples.rows[examples.abc[found.question]]].T
    d, listed = level[found.rows[found.word]], found.rows[found.word] >= 0
    expected = np.where((a > 0) & (b > 0), c + b - a, c).clip(0)
    return {
        "unlisted": ~listed & changed,
        "unlisted_copy": ~listed * found.copied,
        "frequency_ratio": (d - c).clip(-4, 1.5),
        "frequency_if_spelled": (d - c).clip(-4, 1.5) * np.maximum(found.copied, found.spelled),
        "commoner_than_expected": (d - expected).clip(0) * changed,
    }


def _by_links(
    lexicon: Lexicon, examples: Examples, found: Shortlist, changed: np.ndarray
) -> Features:
    rules, question = lexicon.rules, found.question
    c, d, head = (
        examples.rows[examples.abc[question, 2]],
        found.rows[found.word],
        np.append(lexicon.head, -1),
    )
    (a, b, _), few = (
        examples.rows[examples.abc[question]].T,
        _few_forms(lexicon, examples)[question],
    )
    rule, inflection = examples.rule[question], examples.inflection[question]
    link = np.where(found.link > 0, found.link, 0.3 * rules.inflection(found.rule)).clip(0.01)
    together = (head[c] == head[d]) & (c >= 0)
    # Among a family's spellings of a new word, only its ending decides.
    judged = np.where((d < 0) & (found.spelled > 0) & (rule >= 0), rule, found.rule)
    initials = (
        Letters(examples.words).initials()[examples.abc[question, 2]],
        Letters(found.words).initials()[found.word],
    )
    by_rule = np.maximum.reduce([found.copied, found.resembling, found.spelled])
    # The example's own word shows which rules lead elsewhere: walk takes -s, so -s is no past.
    asked, other, taken, p = lexicon.relatives(examples.rows[examples.abc[:, 0]])
    elsewhere = (other != examples.rows[examples.abc[asked, 1]]) & (p > 0.3) & (taken >= 0)
    family = lexicon.families.of_rule + 1
    other_slot = np.isin(
        question << 32 | family[found.rule], (asked << 32 | family[taken])[elsewhere & (p > 0.6)]
    )
    other_slot &= (by_rule < 0.05) & (found.rule >= 0)
    return {
        "unchanged_in_gap": ~changed * _gap(lexicon, examples, found, changed & ~other_slot) * few,
        "suppletive": together * (found.rule < 0) * (initials[0] != initials[1]),
        "unchanged_of_few": ~changed * few,
        "unchanged_head": ~changed * (head[c] == c) * (head[a] == b) * few,
        "link": log_odds(link) / 3 * inflection * changed,
        "one_paradigm": together * inflection * changed,
        "form_of_another": ~together * (head[d] != d) * (c >= 0) * (found.link < 0.3) * inflection,
        "irregular_of_another": ~together * (head[d] != d) * (found.rule < 0) * (c >= 0),
        "irregular_link": found.link * (found.rule < 0),
        "unrelated": (found.rule < 0)
        & (found.link == 0)
        & ~together
        & (found.copied == 0)
        & changed,
        "no_rule": (found.rule < 0) & changed & (found.copied == 0),
        "rule_size": np.log1p(rules.pairs(judged)) / 5,
        "rule_ratio_mismatch": np.abs(rules.ratio(judged) - rules.ratio(rule))
        * (np.minimum(rule, judged) >= 0),
        "rule_inflection_mismatch": np.abs(rules.inflection(found.rule) - inflection)
        * (found.rule >= 0)
        * (by_rule == 0),
        "leads_elsewhere": np.isin(question << 32 | found.rule, (asked << 32 | taken)[elsewhere])
        & (found.copied == 0),
        "unchanged_beside_form": ~changed * _best(found, found.link * by_rule),
        "cosmul_instead": _is_best(found, found.cosmul)
        & (_best(found, (found.link > 0) * by_rule) < 0.05),
    }


def _gap(
    lexicon: Lexicon, examples: Examples, found: Shortlist, possible: np.ndarray
) -> np.ndarray:
    """How far c's `possible` forms all fall short of the expected frequency, as putted does."""
    level = np.append(lexicon.listed.log_frequency - lexicon.listed.floor, 0)
    a, b, c = level[examples.rows[examples.abc[found.question]]].T
    forms = possible & (
        np.maximum.reduce([found.spelled, found.default, found.copied, found.link / 6]) > 0.05
    )
    gap = np.minimum(c + b - a, c) - _best(found, level[found.rows[found.word]] * forms)
    return (gap - 1).clip(0, 1.5) * lexicon.rules.inflection(examples.rule[found.question])


def _few_forms(lexicon: Lexicon, examples: Examples) -> np.ndarray:
    """Per question, from 0 to 1. The fewer forms its words have, the more a missing one means."""
    sizes = np.bincount(lexicon.forms_of(examples.rows, 30)[0], minlength=len(examples.rows))
    return (6 / sizes[examples.abc].max(axis=1).clip(6)) ** 3


def _best(found: Shortlist, values: np.ndarray) -> np.ndarray:
    """Per candidate, the highest value on its shortlist, or 0."""
    return group_max(found.question, values, found.question.max(initial=0) + 1)[found.question]


def _is_best(found: Shortlist, values: np.ndarray) -> np.ndarray:
    return (values > 0) & (values == _best(found, values))
