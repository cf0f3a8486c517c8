"""The graph of possible links between words, with what the vectors say about each link and rule."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from affixvec.core.arrays import group_means, unit
from affixvec.core.search import nearest
from affixvec.core.threads import by_rows, row_products
from affixvec.core.vectors import Vectors
from affixvec.core.words import fold
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.pairs import Pairs, by_other_edits, near_enough, pair_keys, sharing_a_stem
from affixvec.morphology.spaces import Spaces, centre_of, centred
from affixvec.morphology.wordlist import WordList
from affixvec.paper.rules import WordPairs


@dataclass(frozen=True)
class Graph:
    listed: WordList
    spaces: Spaces
    centred: np.ndarray  # a row per word, as is the next; zero without a vector
    grammar: np.ndarray
    pairs: Pairs
    meaning: np.ndarray  # per pair, the cosine in the meaning space
    cosine: np.ndarray  # per pair; NaN where a word has no vector of its own
    chance: float  # the cosine that counts as near
    neighbours: np.ndarray  # two columns: frequent words that are close in meaning
    allowed: np.ndarray  # which of those may be learned from

    @classmethod
    def build(cls, vectors: Vectors, listed: WordList, exclude_pairs: WordPairs = ()) -> Graph:
        """`exclude_pairs` are dropped before any rule is counted."""
        centre = centre_of(vectors, listed.entry)
        table = by_rows(lambda entries: centred(vectors, entries, centre), listed.entry)
        cosines, known = partial(row_products, table), np.flatnonzero(listed.entry >= 0)
        drawn = np.random.default_rng(0).choice(known, (2, 20_000 * (len(known) > 50)))
        by_chance = np.concatenate([cosines(*drawn), [0.3]], dtype=float)
        chance = float(np.quantile(by_chance, 1 - CONSTANTS.chance))
        rows = listed.find([fold(word) for pair in exclude_pairs for word in pair]).reshape(-1, 2)
        hidden = pair_keys(*rows[(rows >= 0).all(axis=1)].T)

        def checked(pairs: Pairs, taken: np.ndarray) -> tuple[Pairs, np.ndarray]:
            pairs = pairs.take(~np.isin(pairs.keys(), taken)) if len(taken) else pairs
            return near_enough(pairs, listed, cosines, chance)

        pairs, cosine = checked(sharing_a_stem(listed.words), hidden)
        seeds = seed_pairs(pairs, cosine > chance)
        offsets = table[pairs.b[seeds]] - table[pairs.a[seeds]]
        spaces = Spaces.fit(centre, offsets, pairs.rule[seeds])
        meaning = by_rows(spaces.meaning, table)
        neighbours = _neighbours(meaning, listed)
        allowed = ~np.isin(pair_keys(*neighbours.T), hidden)
        others = by_other_edits(listed, neighbours[allowed])
        others = others.take(np.sort(np.unique(others.keys(), return_index=True)[1]))
        others, more = checked(others, hidden)
        # Of two rules for one pair, the larger says more: <a,ä>…<null,e> beside <aum,äume>.
        pairs, cosine = pairs.joined(others), np.concatenate([cosine, more])
        order = np.argsort(-np.bincount(pairs.rule)[pairs.rule], kind="stable")
        rows = np.sort(order[np.unique(pairs.keys()[order], return_index=True)[1]])
        grammar, cosine = by_rows(spaces.grammar, table), cosine[rows]
        pairs = pairs.take(rows)
        meaning = row_products(meaning, pairs.a, pairs.b)
        return cls(
            listed, spaces, table, grammar, pairs, meaning, cosine, chance, neighbours, allowed
        )

    @cached_property
    def known(self) -> np.ndarray:
        """Per pair: whether each word has a vector of its own."""
        return ~np.isnan(self.cosine)

    @cached_property
    def near(self) -> np.ndarray:
        return self.cosine > self.chance

    @cached_property
    def seeds(self) -> np.ndarray:
        return seed_pairs(self.pairs, self.near)

    def rule_mean(self, values: np.ndarray) -> np.ndarray:
        """Per pair, the mean of its rule. Frequent words count most, as their vectors are best."""
        rule, weights = self.pairs.rule, self._weights
        means = np.bincount(rule, values * weights) / (np.bincount(rule, weights) + 1e-9)
        return means.astype(np.float32)[rule]

    @cached_property
    def _weights(self) -> np.ndarray:
        return self.known * trust(np.maximum(self.pairs.a, self.pairs.b)) ** 2

    @cached_property
    def support(self) -> np.ndarray:
        """Each rule's near pairs."""
        return np.bincount(self.pairs.rule, self.near, len(self.pairs.edits))

    @cached_property
    def ends(self) -> tuple[np.ndarray, np.ndarray]:
        """Each rule's mean source and mean target, in the grammar space."""
        a, b, rule, edits = self.pairs
        source, target = (group_means(rule, self.grammar, self.near, len(edits), w) for w in (a, b))
        return source, target

    @cached_property
    def direction(self) -> np.ndarray:
        return unit(self.ends[1] - self.ends[0])


def trust(ranks: np.ndarray, half: int = CONSTANTS.trusted) -> np.ndarray:
    """A weight for words that falls with their rank, since rare ones are often slips."""
    return (1 / (1 + ranks / half)).astype(np.float32)


def seed_pairs(pairs: Pairs, near: np.ndarray) -> np.ndarray:
    """A sample of the largest rules' near pairs, among words whose vectors are well trained."""
    support = np.bincount(pairs.rule, near)
    large = np.argsort(np.argsort(-support, kind="stable")) < CONSTANTS.seed_rules
    large &= support >= min(50, support.max(initial=0) / 4)
    rows = np.flatnonzero(near & large[pairs.rule])
    frequent = rows[np.maximum(pairs.a, pairs.b)[rows] < 4 * CONSTANTS.frequent]
    rows = frequent if len(frequent) else rows
    return np.sort(np.random.default_rng(0).permutation(rows)[: CONSTANTS.seed_pairs])


def _neighbours(meaning: np.ndarray, listed: WordList) -> np.ndarray:
    _, first = np.unique(listed.entry, return_index=True)
    rows = np.sort(first[listed.entry[first] >= 0])[: CONSTANTS.searched]
    own = np.arange(len(rows))
    if len(rows) < 2:
        return np.empty((0, 2), int)
    among = Vectors([], own, meaning[rows], np.ones(len(rows), np.float32))
    found = nearest(among, among.table, own[:, None], CONSTANTS.neighbours).entries.ravel()
    keys = np.unique(pair_keys(rows.repeat(CONSTANTS.neighbours), rows[found])[found >= 0])
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])
