"""Fit the morphology's weights, a decision at a time. Each language gets the others' weights."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from fitting import Labelled, fit_weights, joined, leave_one_out

from affixvec.core.arrays import take_or
from affixvec.core.counts import Counts
from affixvec.core.vectors import Vectors
from affixvec.core.words import fold
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.graph import Graph
from affixvec.morphology.irregular import irregular_pairs
from affixvec.morphology.lemmas import is_stray
from affixvec.morphology.lexicon import Lexicon, all_links
from affixvec.morphology.links import FirstPass, both_passes, context_features, link_features
from affixvec.morphology.paradigms import group_words, head_features, heads_of
from affixvec.morphology.parents import SIMPLE, SUFFIX, Step
from affixvec.morphology.scoring import Features, probability, score
from affixvec.morphology.wordlist import WordList

Fitted = dict[str, dict[str, dict[str, float]]]  # by language, or "all": the weights per decision
_PENALTIES = {"context": 10, "irregular": 10}


@dataclass
class Language:
    vectors: Vectors
    counts: Counts
    lemmas: dict[str, set[str]]  # a treebank's
    hidden: set[tuple[str, str]] = field(default_factory=set)  # pairs that no weight may see

    def pairs(self, listed: WordList, a: np.ndarray, b: np.ndarray, features: Features) -> Labelled:
        words, lemmas = listed.words, self.lemmas
        labelled = np.array([word in lemmas for word in words])
        rows = np.flatnonzero(labelled[a] & labelled[b])
        rows = rows[[(words[a[i]], words[b[i]]) not in self.hidden for i in rows]]
        right = np.zeros(len(a), bool)
        right[rows] = [bool(lemmas[words[a[i]]] & lemmas[words[b[i]]]) for i in rows]
        return Labelled(features, right).take(rows)

    def heads(self, listed: WordList, group: np.ndarray, features: Features) -> Labelled:
        """In each paradigm with a labelled word, the lemma of its most frequent one is right."""
        wanted: dict[int, set[str]] = {}
        for word, own in zip(listed.words, group.tolist(), strict=True):
            lemmas = {x for x in self.lemmas.get(word, ()) if (word, x) not in self.hidden}
            if lemmas:
                wanted.setdefault(own, lemmas)
        right = [
            word in wanted.get(own, ())
            for word, own in zip(listed.words, group.tolist(), strict=True)
        ]
        return Labelled(features, np.array(right), group)

    def guesses(self, lexicon: Lexicon) -> Labelled:
        """The words without a paradigm. Any candidate in the lemma's paradigm is right."""
        listed = lexicon.listed
        stray = take_or(is_stray(lexicon.head), listed.find(list(self.lemmas)), True)
        words = [w for w, alone in zip(self.lemmas, stray, strict=True) if alone]
        words = [w for w in words if all((w, lemma) not in self.hidden for lemma in self.lemmas[w])]
        applied, head, features = lexicon.guesser.guesses(words)
        spelled = lexicon.guesser.table.spell(applied, words)
        heads = [
            set(lexicon.head[r[r >= 0]]) for r in (listed.find([*self.lemmas[w]]) for w in words)
        ]
        right = [
            x in self.lemmas[words[i]] or h in heads[i]
            for i, x, h in zip(applied.word, spelled, head, strict=True)
        ]
        return Labelled(features, np.array(right), applied.word)


def fit_paradigms(languages: Mapping[str, Language]) -> tuple[dict[str, Lexicon], Fitted]:
    fitted: Fitted = {name: {} for name in [*languages, "all"]}

    def fit(decision: str, sets: dict[str, Labelled]) -> dict[str, dict[str, float]]:
        for name, weights in (found := leave_one_out(sets, _PENALTIES.get(decision, 3))).items():
            fitted[name][decision] = weights
        return found

    def judged(
        decision: str, pairs: dict[str, tuple[np.ndarray, np.ndarray, Features]]
    ) -> dict[str, np.ndarray]:
        weights = fit(decision, {n: languages[n].pairs(graphs[n].listed, *pairs[n]) for n in pairs})
        return {name: probability(pairs[name][2], weights[name]) for name in pairs}

    graphs = {
        name: Graph.build(x.vectors, WordList.build(x.vectors, x.counts, CONSTANTS.words))
        for name, x in languages.items()
    }
    p = judged("link", {n: (*g.pairs[:2], link_features(g)) for n, g in graphs.items()})
    first = {name: FirstPass.of(graph, p[name]) for name, graph in graphs.items()}
    p = judged(
        "context", {n: (*g.pairs[:2], context_features(g, first[n])) for n, g in graphs.items()}
    )
    irregular = {n: irregular_pairs(g, p[n], first[n].meaning) for n, g in graphs.items()}
    q = judged("irregular", dict(irregular))
    links = {
        n: all_links(g, both_passes(first[n].p, p[n]), irregular[n], q[n])
        for n, g in graphs.items()
    }
    groups = {name: group_words(links[name], len(graphs[name].listed)) for name in graphs}
    features = {n: head_features(g, links[n], groups[n]) for n, g in graphs.items()}
    weights = fit(
        "head", {n: languages[n].heads(g.listed, groups[n], features[n]) for n, g in graphs.items()}
    )
    lexicons = {}
    for name, graph in graphs.items():
        head = heads_of(groups[name], score(features[name], weights[name]))
        parts = languages[name].vectors, graph, first[name].spaces, links[name], head
        lexicons[name] = Lexicon.of(*parts, fitted[name])
    fit("lemma", {name: languages[name].guesses(lexicon) for name, lexicon in lexicons.items()})
    return lexicons, fitted


def _rest(step: Step, morphemes: list[str]) -> list[str] | None:
    """The morphemes of the step's parent, if the step is right."""
    if step.kind == SIMPLE or len(morphemes) == 1:
        return [] if step.kind == SIMPLE and len(morphemes) == 1 else None
    outer, rest = (
        (morphemes[-1], morphemes[:-1]) if step.kind == SUFFIX else (morphemes[0], morphemes[1:])
    )
    if step.affix == outer and (len(rest) > 1 or rest == [step.parent]):
        return rest
    return morphemes[-1:] if step.kind != SUFFIX and step.parent == morphemes[-1] else None


def fit_parents(lexicon: Lexicon, segmented: Mapping[str, list[str]]) -> dict[str, float]:
    """From the words of a segmented list, and then from the parents that right steps lead to."""
    todo = {
        fold(word): list(map(fold, parts)) for word, parts in segmented.items() if word.isalpha()
    }
    found: list[Labelled] = []
    for _ in range(4):
        words = list(todo)
        word, kind, detail, features = lexicon.parents.options(words, lexicon.lemmas(words))
        steps = list(map(lexicon.parents.step, (words[i] for i in word), kind, detail, strict=True))
        rests = [_rest(step, todo[words[i]]) for step, i in zip(steps, word, strict=True)]
        right = np.array([rest is not None for rest in rests])
        right |= (kind == SIMPLE) & ~np.isin(word, word[right])  # better no step than a wrong one
        found.append(Labelled(features, right, word))
        todo = {step.parent: rest for step, rest in zip(steps, rests, strict=True) if rest}
    return fit_weights([joined(found)], 0.3)
