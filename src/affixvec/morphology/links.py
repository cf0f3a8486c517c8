"""Is a link inflection? Features that mean the same in any language, in two passes."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from affixvec.core.arrays import group_max, mean, unit
from affixvec.core.hashing import Letters
from affixvec.core.threads import by_rows, row_products
from affixvec.core.words import shared_start
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.edits import EditTable
from affixvec.morphology.graph import Graph
from affixvec.morphology.scoring import Features, log_odds
from affixvec.morphology.spaces import Spaces

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def standardised(values: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """Against the median and spread of `usual`, since every embedding has its own scale."""
    usual = usual if len(usual) else np.ones(1)
    return ((values - np.median(usual)) / (usual.std() + 0.02)).clip(-6, 3).astype(np.float32)


def behind_best(a: np.ndarray, b: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far each link falls short of its two words' best links: the smaller gap, the larger."""
    ends = np.concatenate([a, b])
    best = group_max(ends, np.tile(values, 2), ends.max(initial=0) + 1, -np.inf)
    return np.minimum(best[a], best[b]) - values, np.maximum(best[a], best[b]) - values


def symmetric(a: np.ndarray, b: np.ndarray, values: np.ndarray, size: int) -> csr_array:
    from scipy.sparse import csr_array

    both_ways = np.concatenate([a, b]), np.concatenate([b, a])
    return csr_array((np.tile(values, 2), both_ways), (size, size))


def common_weight(links: csr_array, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The dot product of rows `a[i]` and `b[i]`."""
    return by_rows(lambda a, b: links[a].multiply(links[b]).sum(axis=1), a, b, size=1 << 15)


def _meaning_of(graph: Graph, cosines: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """Each pair's standardised cosine; the lowest there is without vectors."""
    return np.where(graph.known, standardised(cosines, cosines[seeds]), np.float32(-6))


def link_features(graph: Graph) -> Features:
    """What a pair and its rule show by themselves."""
    (a, b, rule, edits), listed, known = graph.pairs, graph.listed, graph.known
    grammar, direction, table = graph.grammar, graph.direction, EditTable(edits)

    def along_rule(a: np.ndarray, b: np.ndarray, rule: np.ndarray) -> np.ndarray:
        return np.vecdot(unit(grammar[b] - grammar[a]), direction[rule])

    def relative(letters: np.ndarray) -> np.ndarray:
        return (letters / mean(letters[rule[graph.seeds]]).clip(0.5)).astype(np.float32)[rule]

    kept_start = np.array([shared_start(e.start, e.new_start) for e in edits], int)  # auf, aufge
    parallel = by_rows(along_rule, a, b, rule) * known
    rule_parallel = graph.rule_mean(parallel)
    gap, larger_gap = behind_best(a, b, _meaning_of(graph, graph.meaning, graph.seeds))
    ratio = listed.log_frequency[b] - listed.log_frequency[a]
    order = np.argsort(-graph.support, kind="stable")
    in_larger = (graph.support[order].cumsum() / max(graph.support.sum(), 1))[order.argsort()]
    return {
        "meaning_gap": gap * known,
        "meaning_gap_larger": larger_gap * known,
        "parallel": parallel,
        "rule_parallel": rule_parallel,
        "rule_parallel_relative": standardised(rule_parallel, rule_parallel[graph.seeds]),
        "share_in_larger_rules": in_larger.astype(np.float32)[rule],
        "rule_letters": relative(table.removed + table.added - 2 * kept_start),
        "rule_length_change": relative(np.abs(table.added - table.removed)),
        "rule_changes_capital": graph.rule_mean(np.abs(listed.capital[a] - listed.capital[b])),
        "log_rank": log_rank(np.minimum(a, b)),
        "frequency_surprise": np.abs(ratio - graph.rule_mean(ratio)),
    }


def log_rank(ranks: np.ndarray) -> np.ndarray:
    return np.log10(ranks + 100, dtype=np.float32) - 4


class FirstPass(NamedTuple):
    """The links' first probabilities, and the meaning space fitted again on the likely ones."""

    p: np.ndarray
    seeds: np.ndarray
    spaces: Spaces
    meaning: np.ndarray

    @classmethod
    def of(cls, graph: Graph, p: np.ndarray) -> FirstPass:
        a, b = graph.pairs.a, graph.pairs.b
        sure = np.flatnonzero(
            graph.known & (p > CONSTANTS.sure_link) & (np.maximum(a, b) < CONSTANTS.sure_words)
        )
        seeds = (
            np.random.default_rng(0).permutation(sure)[: CONSTANTS.seed_pairs]
            if len(sure) > 50
            else graph.seeds
        )
        offsets = graph.centred[b[seeds]] - graph.centred[a[seeds]]
        spaces = graph.spaces.with_meaning_from(offsets)
        return cls(p, seeds, spaces, by_rows(spaces.meaning, graph.centred))


def both_passes(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Their mean log odds. Alone, the second pass hardens the first one's gaps in a paradigm."""
    return 1 / (1 + np.exp(-(log_odds(first) + log_odds(second)) / 2))


def with_relatives(
    graph: Graph, p: np.ndarray, meaning: np.ndarray
) -> tuple[csr_array, np.ndarray]:
    """The likely links as a matrix, and each word's meaning averaged with its relatives'."""
    a, b, likely = graph.pairs.a, graph.pairs.b, p > CONSTANTS.relative_link
    links = symmetric(a[likely], b[likely], p[likely] ** 3, len(graph.listed))
    return links, by_rows(
        lambda rows: unit(links[rows] @ meaning + meaning[rows]), np.arange(len(meaning))
    )


def context_features(graph: Graph, first: FirstPass) -> Features:
    """What the other links add: forms of one word have the same other relatives."""
    (a, b, rule, edits), listed, p = graph.pairs, graph.listed, first.p
    likely = p > CONSTANTS.weak_link
    links = symmetric(a[likely], b[likely], p[likely], len(listed))
    squares = links.multiply(links).sum(axis=1) + 1
    overlap = (common_weight(links, a, b) + 2 * p) / np.sqrt(squares[a] * squares[b])
    cosines = row_products(with_relatives(graph, p, first.meaning)[1], a, b)
    closeness = -np.log(1.01 - cosines)
    size = np.fromiter(map(len, listed.words), np.float32, len(listed))
    productive = _productivity(graph)[rule]
    return {
        "first_pass": log_odds(p),
        "meaning": _meaning_of(graph, graph.meaning, graph.seeds) * graph.known,
        "meaning_with_relatives": standardised(closeness, closeness[first.seeds]) * (cosines != 0),
        "rule_meaning": graph.rule_mean(
            _meaning_of(graph, row_products(first.meaning, a, b), first.seeds)
        ),
        "overlap_gap": behind_best(a, b, overlap)[0],
        "rule_productive": standardised(productive, productive[graph.seeds]),
        "short_stem": 1 / (size[a] - EditTable(edits).removed[rule]).clip(1, 8),
        **capital_features(graph, a, b),
    }


def capital_features(graph: Graph, a: np.ndarray, b: np.ndarray) -> Features:
    """Two capitals suggest two names, unless many related words have them, as German nouns do."""
    listed, (first, second, _, _) = graph.listed, graph.pairs
    known = (listed.entry[a] >= 0) & (listed.entry[b] >= 0)
    usual = mean(
        np.minimum(listed.capital[first[graph.seeds]], listed.capital[second[graph.seeds]])
    )
    return {
        "one_capital": np.abs(listed.capital[a] - listed.capital[b]) * known,
        "two_capitals": np.minimum(listed.capital[a], listed.capital[b]) * max(1 - 3 * usual, 0),
    }


def _productivity(graph: Graph) -> np.ndarray:
    """Per rule: of the frequent words with its affix, the share with a partner. The lower way."""
    a, b, rule, edits = graph.pairs
    letters = Letters(graph.listed.words[: CONSTANTS.frequent])
    (_, start, stop), k = letters.words.each(0, np.minimum(letters.words.size - 2, 7))
    found = []
    for part, words in enumerate((a, b)):
        fitting = np.full(len(edits), np.inf)
        for first, affixes in (
            (0, letters.hash(start, start + k)),
            (4, letters.hash(stop - k, stop)),
        ):
            wanted, affixes = Letters([e[first + part] for e in edits]).hashes(), np.sort(affixes)
            fitting = np.minimum(
                fitting, affixes.searchsorted(wanted, "right") - affixes.searchsorted(wanted)
            )
        found.append(np.bincount(rule, words < CONSTANTS.frequent, len(edits)) / (fitting + 2))
    return np.min(found, axis=0).clip(max=1)
