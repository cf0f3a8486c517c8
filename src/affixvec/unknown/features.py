"""Turn a batch of words' analyses into vectors, with features that tell how far to trust each."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from affixvec.core.arrays import groups, lengths, spans, unit
from affixvec.core.words import Words
from affixvec.morphology.spaces import Spaces
from affixvec.unknown.analyses import KINDS, Analyser
from affixvec.unknown.ngrams import NgramModel


class Readings(NamedTuple):
    """The first three have a row per analysis, the last two a row per word. Vectors are centred."""

    analyses: np.ndarray
    result: np.ndarray  # the base under its operators
    features: np.ndarray
    ngrams: np.ndarray
    known_ngrams: np.ndarray

    @property
    def word(self) -> np.ndarray:
        return self.analyses["word"]

    def summed(self, weights: np.ndarray) -> np.ndarray:
        """Per word, the weighted sum of its analyses' results."""
        starts = self.word.searchsorted(np.arange(len(self.ngrams) + 1))
        parts = weights.astype(np.float32), np.arange(len(self.word)), starts
        return csr_array(parts, (len(self.ngrams), len(self.word))) @ self.result

    def against(self, rows: np.ndarray) -> np.ndarray:
        """The product of each result with its word's row."""
        products = np.empty(len(self.word), np.float32)
        for span in spans(len(products), 256):  # to stay in cache
            products[span] = np.vecdot(self.result[span], rows[self.word[span]])
        return products


@dataclass
class Reader:
    analyser: Analyser
    ngrams: NgramModel
    centre: np.ndarray
    spaces: Spaces

    @cached_property
    def _levels(self) -> np.ndarray:
        """The log frequency of every entry. Those outside the frequent words are rarer than all."""
        common = self.analyser.common
        levels = np.full(len(common.vectors.norms), common.log_frequency.min(initial=9) - 0.5)
        levels[common.entries] = common.log_frequency
        return levels

    @cached_property
    def _usual_inputs(self) -> np.ndarray:
        """Per family, the direction in which its source words lie from the centre of all."""
        families = self.analyser.families
        return unit(families.rules.source(families.main_rule) @ self.spaces.to_grammar.T)

    def __call__(self, words: Words, avoid: np.ndarray) -> Readings:
        """`words` are in lower case. No analysis rests on a word's entry in `avoid`."""
        analyses, vectors = self.analyser(words, avoid), self.analyser.vectors
        word, kept, size = analyses["word"], analyses["kept"], analyses["size"]
        entry = vectors.entries[analyses["base"]]
        result = vectors.unit(entry)
        of_steps = self._apply_steps(analyses["steps"], result)
        result -= self.centre
        readings = Readings(analyses, result, np.empty(0), *self.ngrams(words))
        to_unit, rivals = 1 / lengths(result), np.bincount(word)[word]
        length = np.fromiter(map(len, words), int, len(words))[word]
        most = np.zeros(len(words), int)
        np.maximum.at(most, word, kept)
        features = [
            np.ones(len(word)),
            analyses["kind"][:, None] == KINDS,
            np.minimum(kept, 10) / 5,
            np.minimum(length, 12) / 5,
            kept / length,
            kept / size,
            size < length,
            np.minimum(most[word] - kept, 4) / 3,
            result @ unit(self.centre) * 5,
            self._levels[entry] - 4,
            of_steps,
            readings.against(readings.ngrams) * to_unit / lengths(readings.ngrams)[word],
            (readings.against(readings.summed(to_unit)) * to_unit - 1) / np.sqrt(rivals),
            np.log(rivals),
        ]
        return readings._replace(features=np.column_stack(features).astype(np.float32))

    def _apply_steps(self, steps: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Apply the steps' operators to `rows`, in place.

        Returns each chain's mean rule size, operator quality, and fit to its input.
        """
        families, inverses = self.analyser.families, self.analyser.inverses
        features = np.zeros((len(rows), 3))
        for edits in steps.T:
            going = np.flatnonzero(edits >= 0)
            features[going, 0] += inverses.support[edits[going]] / 5
            for f, some in groups(inverses.family[edits[going]]):
                operator, given = families.operator(f), rows[at := going[some]]
                usual = self._usual_inputs[f]
                features[at, 1] += operator.quality
                features[at, 2] += given @ usual - self.spaces.centre @ usual
                rows[at] = operator(given)
        return features / np.maximum((steps >= 0).sum(axis=1), 1)[:, None]
