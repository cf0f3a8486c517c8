"""Links that no rule gives, such as go – went: neighbours that fill a gap in a paradigm."""

from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import group_max, lengths, runs, unit
from affixvec.core.hashing import Letters, common_letters
from affixvec.core.threads import by_rows, row_products
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.graph import Graph
from affixvec.morphology.links import (
    behind_best,
    capital_features,
    common_weight,
    log_rank,
    standardised,
    with_relatives,
)
from affixvec.morphology.pairs import pair_keys
from affixvec.morphology.scoring import Features


class Irregular(NamedTuple):
    a: np.ndarray
    b: np.ndarray
    features: Features


def irregular_pairs(graph: Graph, p: np.ndarray, meaning: np.ndarray) -> Irregular:
    """The neighbours that are not yet linked, given the probability `p` of the regular links."""
    first, second, _, _ = graph.pairs
    usual = np.flatnonzero(
        (p > CONSTANTS.sure_link) & graph.near & (np.maximum(first, second) < CONSTANTS.searched)
    )
    a, b = graph.neighbours[graph.allowed].T
    cosines = standardised(
        row_products(meaning, a, b), row_products(meaning, first[usual], second[usual])
    )
    new = ~np.isin(
        pair_keys(a, b),
        graph.pairs.keys()[
            (p > CONSTANTS.likely_link) & (np.maximum(first, second) <= b.max(initial=0))
        ],
    )
    gap, larger_gap = (gaps[new] for gaps in behind_best(a, b, cosines))
    a, b, grammar = a[new], b[new], graph.grammar
    links, pooled = with_relatives(graph, p, meaning)
    steps = lengths(grammar[first[usual]] - grammar[second[usual]])
    step = np.median(np.concatenate([steps, [1]], dtype=float))
    letters = Letters(graph.listed.words[: b.max(initial=0) + 1])
    sets, initials, size = letters.sets(), letters.initials(), letters.words.size
    features = {
        "meaning_with_relatives": row_products(pooled, a, b),
        "meaning_gap": gap,
        "meaning_gap_larger": larger_gap,
        "common_relatives": common_weight(links, a, b).clip(0, 1),
        "grammar_distance": np.log(lengths(grammar[b] - grammar[a]) / step).clip(-3, 0.5),
        "grammar_cosine": np.vecdot(unit(grammar[a]), unit(grammar[b])),
        "has_regular_form": _has_regular_form(graph, p, a, b),
        "common_letters": common_letters(sets[a], sets[b]),
        "same_initial": initials[a] == initials[b],
        "length_change": np.abs(size[a] - size[b]) / 4,
        "log_rank": log_rank(a),
        **capital_features(graph, a, b),
    }
    return Irregular(a, b, features)


def _has_regular_form(graph: Graph, p: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Whether both words already have a frequent relative the other's way: walk – ran has."""
    first, second, rule, _ = graph.pairs
    mass = np.bincount(rule, p * graph.near)
    clearest = graph.direction[
        np.argsort(-(mass**3) / graph.support.clip(1) ** 2)[: CONSTANTS.clear_rules]
    ]
    if not len(clearest):
        return np.zeros(len(a))
    clearest = np.vstack([clearest, -clearest])
    grammar, level = graph.grammar, graph.listed.log_frequency
    like = by_rows(lambda a, b: ((grammar[b] - grammar[a]) @ clearest.T).argmax(axis=1), a, b)
    likely = np.flatnonzero(p > CONSTANTS.possible_link)
    origin = np.concatenate([first[likely], second[likely]])
    order = origin.argsort(kind="stable")
    origin, link, forward = origin[order], np.tile(likely, 2)[order], order < len(likely)

    def filled(word: np.ndarray, partner: np.ndarray, sign: int) -> np.ndarray:
        start = origin.searchsorted(word)
        number = np.minimum(
            origin.searchsorted(word, "right") - start, CONSTANTS.searched_relatives
        )
        pair, at = np.arange(len(word)).repeat(number), runs(start, number)
        form = np.where(forward[at], second[link[at]], first[link[at]])
        alike = by_rows(
            lambda r, k: np.vecdot(graph.direction[r], clearest[k]), rule[link[at]], like[pair]
        )
        alike *= np.where(forward[at], sign, -sign)
        frequent = ((level[form] - level[partner[pair]]) / 2 + 1).clip(0, 1)
        strength = (2.5 * alike - 1.25).clip(0, 1) * p[link[at]] * frequent
        return group_max(pair, strength * (form != partner[pair]), len(word))

    return np.minimum(filled(a, b, 1), filled(b, a, -1))
