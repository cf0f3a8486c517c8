"""A vector for any token: from the known word inside it, from its shape, or from its parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from affixvec.core import limits
from affixvec.core.arrays import unit, weighted_sums
from affixvec.core.words import fold, tidy
from affixvec.morphology.lexicon import Lexicon
from affixvec.unknown.constants import CONSTANTS
from affixvec.unknown.evidence import Evidence, Sources
from affixvec.unknown.mixing import Mixed, Mixer
from affixvec.unknown.network import Network
from affixvec.unknown.ngrams import NgramModel
from affixvec.unknown.shapes import Shapes, has_shape
from affixvec.unknown.tokens import is_plain, parts_of, spellings
from affixvec.unknown.vocabulary import Vocabulary


class Fitted(NamedTuple):
    """What is saved."""

    known: Vocabulary
    ngrams: NgramModel
    shapes: Shapes
    centre: np.ndarray  # of the rarer words' unit vectors
    mixer: Mixer
    confidence: Network
    scale: float  # the typical length of a rare word's vector


class Parts(NamedTuple):
    """A row per token and part. A plain word is its own only part."""

    token: np.ndarray
    text: list[str]
    entry: np.ndarray  # -1 for an unknown part
    explained: np.ndarray  # per token, how far its parts stand for it


class Estimate(NamedTuple):
    vectors: np.ndarray  # per token, of length 1
    lengths: np.ndarray
    confidence: np.ndarray
    parts: Parts
    words: np.ndarray  # the parts that are unknown words, to which the last two refer
    evidence: Evidence
    mixed: Mixed


@dataclass(frozen=True)
class UnknownWords:
    lexicon: Lexicon
    fitted: Fitted

    @cached_property
    def sources(self) -> Sources:
        known, ngrams, _, centre, *_ = self.fitted
        return Sources(self.lexicon, known, self.lexicon.families.operators, ngrams, centre)

    def estimate(self, tokens: Sequence[str], avoid: np.ndarray) -> Estimate:
        """For a batch of tokens, none of them from its own entry in `avoid` (or -1)."""
        vectors, fitted = self.lexicon.vectors, self.fitted
        parts = self._parts([token[: limits.ANALYSED_LENGTH] for token in tokens], avoid)
        unknown = np.flatnonzero(parts.entry < 0)
        is_shape = np.array([has_shape(parts.text[i]) for i in unknown.tolist()], bool)
        words, shaped, known = unknown[~is_shape], unknown[is_shape], parts.entry >= 0
        texts = [parts.text[i] for i in words.tolist()]
        capital = np.array([text[0].isupper() for text in texts], bool)
        evidence = self.sources(list(map(fold, texts)), capital, avoid[parts.token[words]])
        mixed = fitted.mixer(evidence, vectors)
        rows = np.empty((len(known), vectors.dimensions), np.float32)
        sure = np.full(len(known), CONSTANTS.surest)
        rows[words], sure[words] = mixed.vectors, self._confidence(evidence, mixed)
        rows[shaped], sure[shaped] = fitted.shapes([parts.text[i] for i in shaped], vectors)
        rows[known] = vectors.unit(parts.entry[known])
        rows, confidence = self._joined(parts, rows, sure.clip(max=CONSTANTS.surest))
        lengths, alone = (
            np.full(len(tokens), fitted.scale, np.float32),
            np.bincount(parts.token)[parts.token] == 1,
        )
        lengths[parts.token[alone & known]] = vectors.norms[parts.entry[alone & known]]
        return Estimate(rows, lengths, confidence, parts, words, evidence, mixed)

    @cached_property
    def _clitics(self) -> set[str]:
        """The likes of n't among the embedding's first tokens, which are usually its commonest."""
        return {fold(word) for word in self.lexicon.vectors.words[:1000] if "'" in tidy(word)}

    def _parts(self, tokens: list[str], avoid: np.ndarray) -> Parts:
        vectors, explained = self.lexicon.vectors, np.ones(len(tokens))
        messy = [i for i, token in enumerate(tokens) if not is_plain(token)]
        tried = [list(spellings(tokens[i], self._clitics)) for i in messy]
        every = [spelling for some in tried for spelling, _ in some]
        entries = vectors.find(every)
        usable = (entries >= 0) & (entries != avoid[messy].repeat(list(map(len, tried))))
        shaped = [spelling for spelling in dict.fromkeys(every) if has_shape(spelling)]
        whole = {spelling for spelling, ok in zip(every, usable, strict=True) if ok}
        whole |= {s for s, ok in zip(shaped, self.fitted.shapes.knows(shaped), strict=True) if ok}
        found: list[list[str]] = [[token] for token in tokens]
        for i, some in zip(messy, tried, strict=True):
            if first := next((one for one in some if one[0] in whole), None):
                found[i], explained[i] = [first[0]], first[1]
            else:
                found[i], explained[i] = parts_of(tokens[i], self._clitics)
        token = np.arange(len(tokens)).repeat(list(map(len, found)))
        text, entry = [part for some in found for part in some], np.full(len(token), -1)
        asked = np.flatnonzero(np.isin(token, messy))
        entry[asked] = vectors.find([text[i] for i in asked.tolist()])
        return Parts(token, text, np.where(entry == avoid[token], -1, entry), explained)

    def _confidence(self, evidence: Evidence, mixed: Mixed) -> np.ndarray:
        """Zero for a word with no analysis and no known n-gram."""
        analyses = np.bincount(evidence.analyses.word, minlength=len(evidence.ngrams))
        usable = evidence.ngrams.any(axis=1) | (analyses > 0)
        return ((self.fitted.confidence(mixed.signs) + CONSTANTS.typical) * (1 - mixed.junk)).clip(
            0.01
        ) * usable

    def _joined(
        self, parts: Parts, rows: np.ndarray, sure: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """A token is the sum of its parts, in which short words and numbers count less."""
        token, tokens = parts.token, len(parts.explained)
        number = np.bincount(token, minlength=tokens)
        if (number != 1).any():
            telling = (
                np.fromiter(map(len, parts.text), int) / (self.fitted.known.shortest + 1)
            ).clip(max=1)
            telling *= [1 if part[0].isalpha() else 0.4 for part in parts.text]
            sure = np.where(number[token] > 1, sure * telling * CONSTANTS.phrase, sure)
            rows = unit(weighted_sums(token, sure, rows, tokens))
            sure = np.bincount(token, sure, tokens) / number.clip(1) ** 1.5
        rows[sure == 0] = unit(self.fitted.centre)
        return rows, sure * parts.explained
