"""One lexicon of paradigms, which lemmas, segments, analogies and unknown words all read."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from affixvec.core.arrays import runs, take_or
from affixvec.core.counts import Counts
from affixvec.core.threads import in_batches, one_blas_thread
from affixvec.core.vectors import Vectors
from affixvec.morphology.affixes import find_first_parts, find_suffixes
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.families import Families
from affixvec.morphology.graph import Graph
from affixvec.morphology.irregular import Irregular, irregular_pairs
from affixvec.morphology.lemmas import Guesser, is_stray
from affixvec.morphology.links import FirstPass, both_passes, context_features, link_features
from affixvec.morphology.pairs import pair_keys
from affixvec.morphology.paradigms import Links, group_words, head_features, heads_of
from affixvec.morphology.parents import Parents
from affixvec.morphology.rules import LinkIndex, Rules
from affixvec.morphology.scoring import WEIGHTS, Weights, probability, score, winners
from affixvec.morphology.spaces import Spaces
from affixvec.morphology.wordlist import WordList
from affixvec.paper.rules import WordPairs


@dataclass(frozen=True)
class Lexicon:
    vectors: Vectors
    listed: WordList
    spaces: Spaces
    rules: Rules
    links: Links
    neighbours: np.ndarray  # two columns: frequent words that are nearest in meaning
    families: Families
    head: np.ndarray  # of each word's paradigm
    guesser: Guesser
    parents: Parents
    weights: Weights

    @classmethod
    def fit(
        cls,
        vectors: Vectors,
        counts: Counts,
        exclude_pairs: WordPairs = (),
        weights: Weights = WEIGHTS,
    ) -> Lexicon:
        """Nothing is learned from `exclude_pairs`, and no link joins them."""
        with one_blas_thread():
            graph = Graph.build(
                vectors, WordList.build(vectors, counts, CONSTANTS.words), exclude_pairs
            )
            first = FirstPass.of(graph, probability(link_features(graph), weights["link"]))
            p = probability(context_features(graph, first), weights["context"])
            irregular = irregular_pairs(graph, p, first.meaning)
            links = all_links(
                graph,
                both_passes(first.p, p),
                irregular,
                probability(irregular.features, weights["irregular"]),
            )
            group = group_words(links, len(graph.listed))
            head = heads_of(group, score(head_features(graph, links, group), weights["head"]))
            return cls.of(vectors, graph, first.spaces, links, head, weights)

    @classmethod
    def of(
        cls,
        vectors: Vectors,
        graph: Graph,
        spaces: Spaces,
        links: Links,
        head: np.ndarray,
        weights: Weights,
    ) -> Lexicon:
        listed, (suffixes, endings) = graph.listed, find_suffixes(graph, head)
        parents = Parents(
            listed,
            head,
            vectors,
            spaces.centre,
            graph.chance,
            suffixes,
            endings,
            find_first_parts(graph),
        )
        families = Families.fit(vectors, graph, rules := Rules.of(graph, links))
        return cls(
            vectors,
            listed,
            spaces,
            rules,
            links,
            graph.neighbours.astype(np.int32),
            families,
            head,
            Guesser.fit(listed, head),
            parents,
            weights,
        )

    def heads(self, rows: np.ndarray) -> np.ndarray:
        """The head of each row's paradigm; -1 for a word that is not listed."""
        return take_or(self.head, rows, -1)

    @cached_property
    def _stray(self) -> np.ndarray:
        return is_stray(self.head)

    def lemmas(self, words: list[str]) -> list[str]:
        """For lower-case words: the head of each one's paradigm, or else a guess by rule."""
        spelled, rows = self.listed.words, self.listed.find(words)
        if not len(spelled):
            return words
        lemmas = [spelled[head] for head in self.head[rows].tolist()]
        open_ = np.flatnonzero(self._stray[rows] | (rows < 0)).tolist()
        guessed = in_batches("Lemmatising", self._guessed, [words[i] for i in open_])
        for i, lemma in zip(open_, chain(*guessed), strict=True):
            lemmas[i] = lemma
        return lemmas

    def _guessed(self, words: list[str]) -> list[str]:
        applied, head, features = self.guesser.guesses(words)
        best = winners(applied.word, score(features, self.weights["lemma"]))
        lemmas = [self.listed.words[row] for row in head[best].tolist()]
        new = np.flatnonzero(head[best] < 0)
        for i, lemma in zip(
            new.tolist(), self.guesser.table.spell(applied.take(best[new]), words), strict=True
        ):
            lemmas[i] = lemma
        return lemmas

    @cached_property
    def relatives(self) -> LinkIndex:
        return LinkIndex(self.links, len(self.listed))

    @cached_property
    def _near(self) -> LinkIndex:
        none = np.full(len(self.neighbours), -1)
        return LinkIndex(
            Links(self.neighbours[:, 0], self.neighbours[:, 1], none, none), len(self.listed)
        )

    def neighbours_of(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Positions in `rows`, and a neighbour for each."""
        return self._near(rows)[:2]

    def are_neighbours(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        asked, other = self.neighbours_of(a)
        return np.bincount(asked[other == b[asked]], minlength=len(a)) > 0

    @cached_property
    def _by_head(self) -> tuple[np.ndarray, np.ndarray]:
        order = self.head.argsort(kind="stable")
        return order, self.head[order]

    def forms_of(self, rows: np.ndarray, most: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Positions in `rows`, and the words of their paradigms, most frequent first."""
        order, heads = self._by_head
        wanted = self.heads(rows)
        start = heads.searchsorted(wanted)
        number = (heads.searchsorted(wanted, "right") - start).clip(0, most)
        return np.arange(len(rows)).repeat(number), order[runs(start, number)]


def all_links(graph: Graph, p: np.ndarray, irregular: Irregular, q: np.ndarray) -> Links:
    """The rules' links and the likely irregular ones. A pair that is both gets the higher p."""
    a, b, rule, _ = graph.pairs
    x, y, q = (column[q > CONSTANTS.weak_link] for column in (irregular.a, irregular.b, q))
    frequent = np.flatnonzero(np.maximum(a, b) <= y.max(initial=0))
    _, old, new = np.intersect1d(
        pair_keys(a[frequent], b[frequent]), pair_keys(x, y), return_indices=True
    )
    p = p.copy()
    p[frequent[old]] = np.maximum(p[frequent[old]], q[new])
    x, y, q = (np.delete(column, new) for column in (x, y, q))
    a, b, rule = (
        np.concatenate(c, dtype=np.int32) for c in ((a, x), (b, y), (rule, np.full(len(x), -1)))
    )
    return Links(a, b, rule, np.concatenate([p, q]))
