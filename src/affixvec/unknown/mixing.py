"""Mix a word's evidence into one vector, with a confidence.

new word = (Σ wᵢ resultᵢ + n-grams) / (1 + Σ wᵢ) · map + common
vector   = P(new word) · new word / 2 + Σ P(variant) · its known words
"""

from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import group_max, lengths, unit, weighted_sums
from affixvec.core.vectors import Vectors
from affixvec.morphology.scoring import Features
from affixvec.unknown.evidence import Evidence
from affixvec.unknown.network import Network
from affixvec.unknown.variants import DRAWN_OUT, JOINED, JUNK

_NEGLIGIBLE = 0.1  # probability of a variant


def weights_from(scores: np.ndarray) -> np.ndarray:
    """Of analyses, against 1 for the n-grams."""
    return np.exp(scores.clip(-20, 6) - 1.5)


def probabilities_from(word: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Of variants, where a new word has the score 0."""
    odds = np.exp(scores.clip(-30, 30) - 2)
    return odds / (1 + np.bincount(word, odds)[word])


def averaged(evidence: Evidence, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The input of the map, and the analyses' share in it."""
    word, (words, dimensions) = evidence.analyses.word, evidence.ngrams.shape
    rest = 1 / (1 + np.bincount(word, weights, words)).astype(np.float32)
    inputs = np.empty((words, dimensions + 3), np.float32)
    total = weighted_sums(word, weights, evidence.results, words)
    total += evidence.ngrams
    np.multiply(total, rest[:, None], out=inputs[:, :-3])
    inputs[:, -3:] = np.column_stack([1 - rest, evidence.about["capital"], np.ones(words)])
    return inputs, 1 - rest


class Mixed(NamedTuple):
    vectors: np.ndarray  # per word, of length 1
    signs: Features  # per word, what its confidence follows from
    weights: np.ndarray  # per analysis
    probabilities: np.ndarray  # per variant
    junk: np.ndarray  # per word, the probability that it is no word at all


class Mixer(NamedTuple):
    attention: Network  # weighs analyses
    chooser: Network  # scores variants
    map: np.ndarray  # scaled so that its results have a mean length of 1
    common: np.ndarray  # what unknown words share

    def __call__(self, evidence: Evidence, vectors: Vectors) -> Mixed:
        weights, variants = weights_from(self.attention(evidence.features)), evidence.variants
        inputs, share = averaged(evidence, weights)
        own = inputs @ self.map
        length, words = lengths(own), len(own)
        own += self.common
        p = probabilities_from(variants.word, self.chooser(variants.features))
        junk, joined, drawn_out = (
            np.bincount(variants.word, p * (variants.kind == k), words)
            for k in (JUNK, JOINED, DRAWN_OUT)
        )
        copied = np.bincount(variants.word, p, words) - junk
        likely = (copied[variants.word] > 0.5) & (p > _NEGLIGIBLE)
        row, place = np.nonzero((evidence.copies >= 0) & likely[:, None])
        entries, parts = evidence.copies[row, place], np.bincount(row)[row]
        # An estimate is about half as near to the truth as a word is to itself.
        by_copy = 2 * p[row] / np.sqrt(parts) / (1.001 - copied[variants.word[row]])
        some, label = np.unique(variants.word[row], return_inverse=True)
        own[some] += weighted_sums(
            label, by_copy / vectors.norms[entries], vectors.table, len(some), entries
        )
        word, total = evidence.analyses.word, lengths(own)
        own *= (1 / total)[:, None]
        signs = evidence.about | {
            "share_of_analyses": share,
            "best_weight": np.log1p(group_max(word, weights, words)),
            "length_of_mix": length,
            "like_unknown_words": own @ unit(self.common),
            "base_rarity": np.bincount(word, weights * evidence.features["base_rarity"], words)
            * (1 - share),
            "quality": np.bincount(word, weights * evidence.features["operator_quality"], words)
            * (1 - share),
            "copied": copied,
            "joined": joined,
            "drawn_out": drawn_out,
        }
        return Mixed(own, signs, weights, p, junk)
