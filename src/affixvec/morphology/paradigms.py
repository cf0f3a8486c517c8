"""Group words into paradigms, by merging groups that belong together, and choose their heads."""

from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import group_max
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.graph import Graph, trust
from affixvec.morphology.links import log_rank
from affixvec.morphology.pairs import pair_keys
from affixvec.morphology.scoring import Features, log_odds, winners


class Links(NamedTuple):
    a: np.ndarray
    b: np.ndarray
    rule: np.ndarray  # -1 for an irregular pair
    p: np.ndarray  # that a and b are forms of one word


def group_words(links: Links, size: int) -> np.ndarray:
    """For each word, the most frequent word of its paradigm.

    This is average linkage, except that a missing link counts only a little against a merge: in
    a large paradigm, most pairs of forms have no rule. The surest merges come first.
    """
    a, b, _, best = links
    group, weight = np.arange(size), trust(np.arange(size), CONSTANTS.trusted_in_merging)
    linked = weight[a] * weight[b]
    likely = best * linked
    for done in range(CONSTANTS.merge_rounds):
        members, total = np.bincount(group, minlength=size), np.bincount(group, weight, size)
        rows = np.flatnonzero(best > CONSTANTS.weak_link)
        x, y = a[rows], b[rows]
        merit = (
            log_odds(likely[rows] / linked[rows])
            + CONSTANTS.merge_bias
            + CONSTANTS.merge_linked * np.log(linked[rows] / (total[x] * total[y]))
            + CONSTANTS.merge_size * np.log(np.maximum(members[x], members[y]))
            + CONSTANTS.merge_rank * log_rank(np.minimum(x, y))
        )
        wanted = merit > max(CONSTANTS.merge_start - CONSTANTS.merge_step * done, 0)
        kept, merged = _best_matches(x[wanted], y[wanted], merit[wanted], size)
        into = np.arange(size)
        into[merged] = kept
        group, apart = into[group], into[a] != into[b]
        keys, which = np.unique(pair_keys(into[a[apart]], into[b[apart]]), return_inverse=True)
        a, b, best = keys >> 32, keys & 0xFFFFFFFF, group_max(which, best[apart], len(keys))
        likely, linked = np.bincount(which, likely[apart]), np.bincount(which, linked[apart])
    return _without_function_words(links, group)


def _without_function_words(links: Links, group: np.ndarray) -> np.ndarray:
    """Words such as for and to are as near as two forms of one word.

    So a very frequent word stays in a paradigm only by a sure link, and if that has a regular form.
    """
    a, b, rule, p = (column[group[links.a] == group[links.b]] for column in links)
    rank = np.arange(size := len(group))
    surest = group_max(np.concatenate([a, b]), np.tile(p, 2), size)
    regular = np.bincount(rule + 1, p)[rule + 1] * (rule >= 0) >= CONSTANTS.large_rule
    inflects = group_max(group[a], p * regular, size)[group] > CONSTANTS.likely_link
    alone = (rank < _function_words(size)) & ((surest < CONSTANTS.function_link) | ~inflects)
    first = -group_max(group[~alone], -rank[~alone], size, -size)
    return np.where(alone, rank, first[group])


def _function_words(size: int) -> int:
    return min(CONSTANTS.function_words, size // 100)


def heads_of(group: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each word's head: the best of its group, but for a frequent word no far rarer one (alway)."""
    head, best, rank = np.zeros(len(group), np.int32), winners(group, scores), np.arange(len(group))
    head[group[best]] = best
    chance = (rank < 3 * _function_words(len(group))) & (
        head[group] > CONSTANTS.rarer_head * (rank + 20)
    )
    return np.where(chance, rank, head[group]).astype(np.int32)


def _best_matches(x: np.ndarray, y: np.ndarray, merit: np.ndarray, size: int) -> np.ndarray:
    """Two rows: pairs that are the best left to both their groups, so no group stands twice."""
    rank, found = np.argsort(np.argsort(merit, kind="stable")) + 1, []
    for _ in range(4):
        top = group_max(np.concatenate([x, y]), np.tile(rank, 2), size)
        mutual = (top[x] == rank) & (top[y] == rank)
        found.append(np.sort([x[mutual], y[mutual]], axis=0))
        top[found[-1]] = 0
        free = (top[x] > 0) & (top[y] > 0)
        x, y, rank = x[free], y[free], rank[free]
    return np.hstack(found)


def head_features(graph: Graph, links: Links, group: np.ndarray) -> Features:
    """Per word, for choosing each paradigm's head. A head is short, frequent and well linked."""
    a, b, rule, p = (column[group[links.a] == group[links.b]] for column in links)
    listed, size, level = graph.listed, len(graph.listed), graph.listed.log_frequency
    length = np.fromiter(map(len, listed.words), np.float32, size)
    weight = p * trust(np.maximum(a, b))
    support = np.bincount(rule + 1, weight) + 1
    ratio = (np.bincount(rule + 1, weight * (level[b] - level[a])) / support)[rule + 1] * (
        rule >= 0
    )

    def over_links(of_a: np.ndarray, of_b: np.ndarray) -> np.ndarray:
        ends, weights = np.concatenate([a, b]), np.tile(weight, 2)
        totals = np.bincount(ends, np.concatenate([of_a, of_b]) * weights, size)
        return totals / (np.bincount(ends, weights, size) + 1e-3)

    degree = np.bincount(np.concatenate([a, b]), np.tile(weight, 2), size) + 0.1
    # Where no rule tells (child, children), the vectors do: common slots lie in one direction.
    sure = np.argsort(-weight, kind="stable")[: CONSTANTS.frequent]
    offsets = graph.grammar[b[sure]] - graph.grammar[a[sure]]
    common_slot = graph.grammar @ np.linalg.lstsq(offsets, ratio[sure].astype(np.float32), 1e-3)[0]
    step = common_slot[b] - common_slot[a]
    unruled = (
        step
        * (graph.listed.entry[a] >= 0)
        * (graph.listed.entry[b] >= 0)
        / np.sqrt(support[rule + 1]) ** (rule >= 0)
    )
    return {
        "common_slot": common_slot,
        "commoner_slot": over_links(-unruled, unruled),
        "length": length,
        "shortest": length == -group_max(group, -length, size, -np.inf)[group],
        "log_frequency": level,
        "usually_commoner": over_links(-ratio, ratio),
        "log_links": np.log(degree),
    }
