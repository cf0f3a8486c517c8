"""The affixes that words are built with: suffixes with their usual spelling, and first parts."""

from collections import Counter

import numpy as np
import pandas as pd

from affixvec.core.arrays import group_max, group_means, groups, mean, unit
from affixvec.core.hashing import Letters
from affixvec.core.threads import row_products
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.edits import Edit, EditTable
from affixvec.morphology.endings import Endings
from affixvec.morphology.graph import Graph, trust
from affixvec.morphology.pairs import Pairs


def find_suffixes(graph: Graph, head: np.ndarray) -> tuple[pd.DataFrame, Endings]:
    """A row per edit from a word to its parent, and which edit words take by their ending.

    The columns are `end` and `new_end`; the `affix` as it is usually spelled (ness for iness); its
    `pairs`; the pairs' `cosine` against chance; the share of them that is `inflected`; and the
    `direction` of their offsets.
    """
    pairs, words = _toward_parents(graph, head), graph.listed.words
    child, parent, rule, edits = pairs
    size, grammar = np.bincount(rule, minlength=len(edits)), graph.grammar
    cosine = row_products(graph.centred, child, parent)
    weights = (cosine != 0) * trust(child)
    # Any rare word lies the same way from a frequent one, which would make all affixes parallel.
    offsets = grammar[child] - grammar[parent]
    drawn = np.flatnonzero(graph.listed.entry >= 0)
    rarity = unit(
        mean(grammar[drawn[len(drawn) // 3 :: 10]]) - mean(grammar[drawn[: len(drawn) // 10]])
    )
    offsets = unit(offsets - np.outer(offsets @ rarity, rarity) * (len(drawn) > CONSTANTS.frequent))
    direction = group_means(rule, offsets, weights, len(edits))
    samples = [[words[i] for i in np.sort(child[rows])[:100]] for _, rows in groups(rule)]
    suffixes = pd.DataFrame(
        {
            "end": pd.Series([edit.end for edit in edits], dtype=str),
            "new_end": pd.Series([edit.new_end for edit in edits], dtype=str),
            "affix": pd.Series(_usual_spellings(edits, size, unit(direction), samples), dtype=str),
            "pairs": size,
            "cosine": np.bincount(rule, cosine)
            / (np.bincount(rule, cosine != 0) + 2)
            / graph.chance,
            "inflected": np.bincount(rule, head[child] == parent) / size,
            "direction": list(unit(direction)),
        }
    )
    # Words without such a parent count too, under a choice of their own.
    orphans = np.setdiff1d(np.arange(len(head)), child)
    choices = np.concatenate([rule, np.full(len(orphans), len(edits))])
    return suffixes, Endings.fit(Letters(words), np.concatenate([child, orphans]), choices)


def _toward_parents(graph: Graph, head: np.ndarray) -> Pairs:
    """Largest first, the rules that take one suffix off and often leave a commoner head."""
    (a, b, rule, edits), table = graph.pairs, EditTable(graph.pairs.edits)
    grows = table.added > table.removed
    parent, child = np.where(grows[rule], a, b), np.where(grows[rule], b, a)
    plain = np.array([edit.side == "suffix" for edit in edits], bool)
    plain &= (np.minimum(table.added, table.removed) <= CONSTANTS.affix_joint) & (
        table.added != table.removed
    )
    long = np.fromiter(map(len, graph.listed.words), int)[parent] > 4  # short words pair by chance
    usable = plain[rule] & long & (graph.near | ~graph.known)
    tried, size, commoner, near, known = (
        np.bincount(rule, wanted, len(edits))
        for wanted in (
            usable,
            usable & (head[parent] == parent),
            usable & (parent < child),
            long & graph.near,
            long & graph.known,
        )
    )
    good = (
        (size >= CONSTANTS.affix_pairs)
        & (size > CONSTANTS.affix_heads * tried)
        & (commoner > CONSTANTS.affix_commoner * tried)
    )
    good &= near >= CONSTANTS.affix_near * known
    rows = np.flatnonzero(good[rule] & usable)
    explained = _has_better_parent(parent[rows], child[rows], size[rule[rows]])
    good &= np.bincount(rule[rows], explained, len(edits)) < CONSTANTS.explained * tried
    chosen = np.flatnonzero(good)[np.argsort(-size[good], kind="stable")]
    rows = rows[good[rule[rows]]]
    undoing = [edits[r].inverse() if grows[r] else edits[r] for r in chosen]
    return Pairs(child[rows], parent[rows], pd.Index(chosen).get_indexer(rule[rows]), undoing)


def _has_better_parent(parent: np.ndarray, child: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Whether a larger rule explains the child: workers is worker + s, so -ers is no affix.

    That parent must not be far rarer than the child, as boxe is than boxes.
    """
    largest = group_max(child, size * (parent < 2 * child), child.max(initial=0) + 1)
    return largest[child] > size


def _usual_spellings(
    edits: list[Edit], size: np.ndarray, direction: np.ndarray, children: list[list[str]]
) -> list[str]:
    """Each edit's affix, without what happens at the joint. Edits are largest first."""
    plain = {edit.end: i for i, edit in enumerate(edits) if not edit.new_end}

    def usual(i: int) -> str:
        end, replaced = edits[i].end, len(edits[i].new_end)
        before, share = Counter(w[-len(end) - 1] for w in children[i]).most_common(1)[0]
        fixed, shorter = share > 0.6 * len(children[i]), plain.get(end[1:], i)
        if replaced:  # tried, happiness: the commonest affix that it may end in
            found = sorted(plain[end[k:]] for k in range(replaced + 1) if end[k:] in plain)
            return next(filter(end.endswith, map(usual, found)), end)
        if before == end[0] and 3 * share > len(children[i]) and shorter < i:  # stopped
            return usual(shorter)
        if (
            fixed
            and before != end[0]
            and 5 * size[plain.get(before + end, -1)] > size[i]
            and before + end in plain
        ):  # baked
            return before + end
        parallel = direction[i] @ direction[shorter] > CONSTANTS.same_affix
        return (
            end[1:] if len(end) == 2 and parallel and size[shorter] > 10 * size[i] else end
        )  # boxes

    return [usual(i) for i in range(len(edits))]


def find_first_parts(graph: Graph) -> pd.DataFrame:
    """Prefixes, and the first parts of compounds: the starts that listed words often follow.

    A row per `part`: its `pairs`, the `share` of the words with that start that they are, and
    the share of them that are `near`.
    """
    listed, letters = graph.listed, Letters(graph.listed.words)
    (word, start, stop), cut = letters.words.each(1, np.minimum(letters.words.size - 4, 10))
    part, rest = (
        pd.factorize(letters.hash(start, start + cut))[0],
        listed.by_hash(letters.hash(start + cut, stop)),
    )
    rows = np.flatnonzero((rest >= 0) & (rest < word))  # a parent is the more frequent
    cosine, size = row_products(graph.centred, word[rows], rest[rows]), part.max(initial=0) + 1
    pairs, known, near = (
        np.bincount(part[rows], w, size) for w in (None, cosine != 0, cosine > graph.chance)
    )
    example = rows[np.unique(part[rows], return_index=True)[1]]
    example = example[pairs[part[example]] > 1]
    kept = part[example]
    return pd.DataFrame(
        {
            "part": pd.Series(
                [listed.words[w][:k] for w, k in zip(word[example], cut[example], strict=True)],
                dtype=str,
            ),
            "pairs": pairs[kept],
            "share": pairs[kept] / (np.bincount(part)[kept] + 2),
            "near": (near[kept] + 0.5) / (known[kept] + 2),
        }
    )
