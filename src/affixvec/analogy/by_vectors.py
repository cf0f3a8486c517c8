"""The vectors' evidence on a candidate d for a : b :: c : d. Is it in b's slot, and c's word?"""

import numpy as np

from affixvec.analogy.constants import CONSTANTS
from affixvec.analogy.examples import Examples
from affixvec.analogy.shortlist import Shortlist
from affixvec.core.arrays import lengths, spans, take_or, unit
from affixvec.core.threads import in_parallel
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.scoring import Features
from affixvec.morphology.slots import Slots


def _or(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """`rows`, with `others` in place of those that are zero."""
    return np.where(rows[:, -1:] != 0, rows, others)


def by_vectors(
    lexicon: Lexicon, examples: Examples, found: Shortlist, changed: np.ndarray
) -> Features:
    """`changed` tells which candidates differ from c."""
    rules, (a, b, c) = lexicon.rules, examples.abc.T
    asked = Slots.of(lexicon, examples.rows, examples.entries)
    offered = Slots.of(lexicon, found.rows, found.entries)
    # A rule stands in for what a word lacks; a family's main rule for that of an irregular pair.
    main_rule = take_or(lexicon.families.main_rule, examples.family, -1)
    rule = np.where(examples.rule < 0, main_rule, examples.rule)
    source, target = rules.source(rule), rules.target(rule)
    expected_a, expected_b = _or(asked.expected[a], source), _or(asked.expected[b], target)
    slot_a, slot_b = _or(asked.grammar[a], expected_a), _or(asked.grammar[b], expected_b)
    slot_c, shown = _or(asked.grammar[c], asked.expected[c]), slot_b - slot_a
    ruled = _or(unit(target - source), unit(shown))
    drift_b = _or(asked.drift[b], ruled)
    complete = (examples.entries[examples.abc] >= 0).all(axis=1)
    plain_shown = unit(asked.plain[b] - asked.plain[a]) * complete[:, None]
    unit_b, unit_shown, unit_expected = unit(slot_b), unit(shown), unit(expected_b)

    def compared(span: slice) -> Features:
        q, d, step = found.question[span], found.word[span], found.rule[span]
        start, end = rules.source(step), rules.target(step)
        expected, way = _or(offered.expected[d], end), unit(end - start)
        slot, drift = _or(offered.grammar[d], expected), _or(offered.drift[d], way)
        change = (slot - _or(slot_c[q], start)) * changed[span, None]  # rounding is no change
        way, residual = _or(way, unit(change)), _or(offered.residual[d], drift)
        return {
            "rule_offset": np.vecdot(way, unit_shown[q]),
            "rule_by_rule": np.vecdot(way, ruled[q]),
            "slot": np.vecdot(unit(slot), unit_b[q]),
            "expected": np.vecdot(unit(expected), unit_expected[q]),
            "residual": np.vecdot(residual, _or(asked.residual[b[q]], drift_b[q])),
            "drift": np.vecdot(drift, drift_b[q]),
            "drift_to_residual": np.vecdot(drift, asked.residual[b[q]]),
            "rule_target": np.vecdot(unit(_or(end, slot)), unit_b[q]),
            "plain_offset": np.vecdot(unit(offered.plain[d] - asked.plain[c[q]]), plain_shown[q]),
            "step_mismatch": np.abs(np.log((lengths(change) + 1) / (lengths(shown[q]) + 1))),
            "meaning": np.vecdot(offered.meaning[d], asked.meaning[c[q]]),
        }

    pieces = list(in_parallel(compared, spans(len(changed), 2048) or [slice(0, 0)]))
    features = {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}
    known = (found.entries[found.word] >= 0) & (examples.entries[c] >= 0)[found.question]
    meaning, usual = features.pop("meaning"), np.vecdot(asked.meaning[a], asked.meaning[b])
    gap = (found.best(meaning * changed) - meaning) * known * changed
    in_slot = np.vecdot(unit(slot_c), unit_b - unit(slot_a))[found.question]
    return features | {
        "meaning_gap": gap,
        "meaning_gap_if_spelled": gap * np.maximum(found.copied, found.spelled),
        "meaning_under_example": (usual[found.question] - meaning).clip(0) * known * changed,
        "step_mismatch": features["step_mismatch"] * changed,
        "plain_offset": features["plain_offset"] * known,
        "no_vector": ~known & changed,
        "unchanged_between_slots": ~changed
        * (in_slot.clip(max=0) + CONSTANTS.between_slots).clip(0),
        "unchanged_in_slot": ~changed * in_slot,
    }
