"""Turn a batch of words' analyses into vectors, with features that tell how far to trust each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from affixvec.analysis import KINDS, Analyser, Analysis
from affixvec.ngrams import NgramModel
from affixvec.search import unit
from affixvec.words import Words


class Readings(NamedTuple):
    """The first five have a row per analysis, the last two a row per word. Vectors are centred."""

    analyses: list[Analysis]
    word: np.ndarray
    base: np.ndarray
    result: np.ndarray  # the base under its operators
    features: np.ndarray
    ngrams: np.ndarray
    known_ngrams: np.ndarray

    def summed(self, weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Per word, the weighted sum of its analyses' rows."""
        starts = self.word.searchsorted(np.arange(len(self.ngrams) + 1))
        parts = weights.astype(np.float32), np.arange(len(self.word)), starts
        return csr_array(parts, (len(self.ngrams), len(self.word))) @ rows


@dataclass
class Reader:
    analyser: Analyser
    ngrams: NgramModel
    centre: np.ndarray

    @cached_property
    def _levels(self) -> np.ndarray:
        """The log frequency of every entry. Those outside the lexicon are rarer than all in it."""
        lexicon = self.analyser.families.lexicon
        levels = np.full(len(self.analyser.vectors.norms), lexicon.levels.min(initial=9) - 0.5)
        levels[self.analyser.lexicon_entries] = lexicon.levels
        return levels

    def __call__(self, words: Words, avoid: Sequence[int]) -> Readings:
        """`words` are in lower case. No analysis rests on a word's entry in `avoid`."""
        found = list(map(self.analyser, words, avoid))
        analyses = [analysis for own in found for analysis in own]
        rivals = np.array([len(own) for own in found], int)
        word = np.repeat(np.arange(len(words)), rivals)
        columns = [(a.kind, a.entry, a.kept, len(a.base)) for a in analyses]
        kind, entry, kept, size = np.array(columns, int).reshape(-1, 4).T
        base = self.analyser.vectors.unit(entry)
        result, of_steps = self._apply_steps(analyses, base)
        none = np.empty(0)
        readings = Readings(
            analyses, word, base - self.centre, result - self.centre, none, *self.ngrams(words)
        )
        direction = unit(readings.result)
        others = readings.summed(np.ones(len(word)), direction)[word] - direction
        length = np.array([len(w) for w in words], int)[word]
        features = [
            np.ones(len(word)),
            kind[:, None] == np.arange(len(KINDS)),
            np.minimum(kept, 10) / 5,
            np.minimum(length, 12) / 5,
            kept / length,
            kept / size,
            size < length,
            self._levels[entry] - 4,
            of_steps,
            np.vecdot(direction, unit(readings.ngrams)[word]),
            np.vecdot(direction, others) / np.sqrt(rivals[word]),
            np.log(rivals[word]),
        ]
        return readings._replace(features=np.column_stack(features).astype(np.float32))

    def _apply_steps(
        self, analyses: list[Analysis], base: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The results, and each chain's mean rule size, operator quality and fit to its input."""
        families = self.analyser.families
        depth = np.array([len(analysis.steps) for analysis in analyses], int)
        result, features = base.copy(), np.zeros((len(base), 3))
        for level in range(depth.max(initial=0)):
            rows = np.flatnonzero(depth > level)
            _, family, support = zip(
                *(analyses[row].steps[level] for row in rows.tolist()), strict=True
            )
            features[rows, 0] += np.array(support) / 5
            order = np.argsort(family, kind="stable")
            numbers, starts = np.unique(np.array(family)[order], return_index=True)
            for f, some in zip(numbers, np.split(rows[order], starts[1:]), strict=True):
                features[some, 1] += families[f].operator.quality
                features[some, 2] += (result[some] - families.space.centre) @ unit(
                    families.space.whitening @ families.profiles[1, f]
                )
                result[some] = families[f].operator(result[some])
        return result, features / np.maximum(depth, 1)[:, None]
