"""Vectors for unknown words: analyses weighed by their reliability, joined with n-grams.

Every weight is fitted on rare known words, treated as if they were unknown.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from affixvec.analysis import Analyser, known_words
from affixvec.families import Families
from affixvec.letters import Table
from affixvec.ngrams import NgramModel
from affixvec.parallel import one_blas_thread
from affixvec.readings import Reader, Readings
from affixvec.search import lengths, unit
from affixvec.vectors import Vectors
from affixvec.words import fold

_HIDDEN = 10_000
_NGRAM_RIDGE = 4.0
_LARGE = 30  # scalar inputs are scaled up so that a ridge does not shrink their coefficients
_SHARPNESS = 8.0  # how strongly a word's most reliable analysis outweighs its others
_RARER = 0.5  # unknown words are taken to be this much rarer (log10) than the lexicon's rarest
_FEW_NGRAMS = 0.15  # a word with no analysis, and less than this share of known n-grams, is noise
# A least-squares estimate leans toward what all rare words have in common, and stays far from
# frequent words. These three set its likeness to other words right.
_EVENING = 0.3  # power by which the embedding's dominant directions are damped
_COMMON = 0.2  # share of the mean estimate that is kept
_LIFT = 0.33  # toward all words alike, as a share of the length of what is the word's own


class Estimate(NamedTuple):
    vectors: np.ndarray  # unit rows
    confidence: np.ndarray
    readings: Readings
    shares: np.ndarray  # of each analysis among its word's


@dataclass
class Weights:
    reliability: np.ndarray  # a quadratic form: an analysis's features → its cosine to the truth
    mix: np.ndarray  # of analyses, n-grams, and n-grams by the trust in the analyses
    correction: np.ndarray  # a linear map of the mix and a few scalars
    confidence: np.ndarray
    scale: np.ndarray  # the typical length of a rare word's vector

    def weigh(self, readings: Readings) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Per word the weighted analyses, and the trust in them; per analysis, its share."""
        x, word, words = readings.features, readings.word, len(readings.ngrams)
        reliability = np.clip(np.vecdot(x @ self.reliability, x), 0, 1)
        shares = np.exp(_SHARPNESS * reliability)
        shares /= np.bincount(word, shares, words)[word]
        trust = np.bincount(word, shares * reliability, words)[:, None].astype(np.float32)
        return readings.summed(shares * reliability), trust, shares

    def inputs(
        self, analysed: np.ndarray, ngrams: np.ndarray, trust: np.ndarray, rarity: np.ndarray
    ) -> np.ndarray:
        mixed = self.mix[0] * analysed + (self.mix[1] + self.mix[2] * trust) * ngrams
        scalars = _LARGE * np.hstack([trust, rarity, np.ones_like(trust)])
        return np.hstack([mixed, scalars], dtype=np.float32)


def _signs(readings: Readings, trust: np.ndarray, rarity: np.ndarray) -> np.ndarray:
    """What a word's confidence is computed from."""
    length = lengths(readings.ngrams)
    return np.column_stack(
        [np.ones(len(trust)), trust, trust**2, length, readings.known_ngrams, rarity]
    )


def _regress(x: np.ndarray, y: np.ndarray, strength: float) -> np.ndarray:
    gram = (x.T @ x).astype(float) + strength * np.eye(x.shape[1])
    return np.linalg.solve(gram, x.T @ y).astype(np.float32)


def _spread(estimates: np.ndarray, words: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """An affine map (its last row is added) from centred estimates to vectors fit for use."""
    mean = words.sum(axis=0) / max(len(words), 1)
    variance, axes = np.linalg.eigh((words - mean).T @ (words - mean) + np.eye(len(mean)))
    evening = axes * np.maximum(variance / np.median(variance), 0.7) ** -_EVENING @ axes.T
    # The direction to which all words have most nearly the same cosine: Σ⁻¹ μ.
    level = unit(axes / (variance + 0.3 * variance.mean()) @ (mean @ axes))
    usual = estimates.sum(axis=0) / max(len(estimates), 1)
    own = lengths((estimates - usual) @ evening).sum() / max(len(estimates), 1)
    added = _COMMON * (usual + centre) + _LIFT * own * level - usual @ evening
    return np.vstack([evening, added], dtype=np.float32)


def _fit_weights(
    readings: Readings,
    words: np.ndarray,
    hidden: np.ndarray,
    centre: np.ndarray,
    rarity: np.ndarray,
) -> Weights:
    """`readings` are those of the rows `hidden` of the unit vectors `words`."""
    x, truth = readings.features, words[hidden]
    centred, dimensions = truth - centre, truth.shape[1]
    i, j = np.triu_indices(x.shape[1])
    form = np.zeros((x.shape[1],) * 2, np.float32)
    cosines = readings.against(unit(centred)) / lengths(readings.result)
    prior = 0.5  # with nothing to learn from, any analysis is half right
    form[i, j] = _regress(x[:, i] * x[:, j], cosines - prior, 3)
    form[0, 0] += prior
    weights = Weights(form, *[np.empty(0)] * 4)
    (analysed, trust, _), ngrams = weights.weigh(readings), readings.ngrams
    flat = np.reshape([analysed, ngrams, trust * ngrams], (3, -1)).T
    usual = np.array([1, 0.5, -0.5], np.float32)
    weights.mix = usual + _regress(flat, centred.ravel() - flat @ usual, 1)
    inputs = weights.inputs(analysed, ngrams, trust, rarity)
    checked = np.arange(len(truth)) % 5 == 4  # kept out of the large map, to calibrate honestly
    correction = _regress(inputs[~checked], (centred - inputs[:, :dimensions])[~checked], 5)
    correction += np.eye(*correction.shape, dtype=np.float32)
    as_unknown = weights.inputs(analysed, ngrams, trust, np.full_like(trust, _RARER))
    spread = _spread(as_unknown @ correction, words, centre)
    weights.correction = correction @ spread[:-1]
    weights.correction[-1] += spread[-1] / _LARGE
    reached = np.vecdot(unit(inputs[checked] @ weights.correction), truth[checked])
    weights.confidence = _regress(_signs(readings, trust, rarity)[checked], reached - prior, 0.1)
    weights.confidence[0] += prior
    return weights


@dataclass
class UnknownWords:
    reader: Reader
    weights: Weights

    @classmethod
    def fit(cls, vectors: Vectors, families: Families) -> Self:
        lexicon, pairs = families.lexicon, families.pairs
        words, truth = np.array(lexicon.words, object), lexicon.vectors.unit(slice(None))
        rarer = np.arange(len(words) // 2, len(words))
        drawn = np.random.default_rng(0).permutation(np.arange(len(words) // 4, len(words)))
        hidden = np.sort(drawn[: min(_HIDDEN, len(words) // 3)])
        rest = np.setdiff1d(np.arange(len(words)), hidden)
        centre = (
            truth[rarer].mean(axis=0) if len(words) else vectors.unit(slice(10_000)).mean(axis=0)
        )
        # A family keeps its first few pairs, or it would have no operator.
        unseen = pairs["a"].isin(hidden) | pairs["b"].isin(hidden)
        blind = families.with_pairs(pairs[~unseen | (pairs.groupby("family").cumcount() < 3)])
        known = known_words(vectors, lexicon.vectors)
        gone = vectors.find([lexicon.vectors.words[i] for i in hidden])
        seen = ~np.isin(vectors.entries[known.values], gone)
        fewer = Table(known.keys[seen], known.values[seen])
        with one_blas_thread():
            ngrams = NgramModel.fit(words[rest], truth[rest] - centre, _NGRAM_RIDGE)
            reader = Reader(Analyser(vectors, blind, fewer), ngrams, centre)
            readings = reader(words[hidden], np.full(len(hidden), -1))
            rarity = (lexicon.levels.min(initial=9) - lexicon.levels[hidden])[:, None]
            weights = _fit_weights(readings, truth, hidden, centre, rarity)
            weights.scale = np.median(lexicon.vectors.norms[rarer] if len(words) else vectors.norms)
            ngrams = NgramModel.fit(words, truth - centre, _NGRAM_RIDGE)
        return cls(Reader(Analyser(vectors, families, known), ngrams, centre), weights)

    def estimate(self, words: Sequence[str], avoid: np.ndarray) -> Estimate:
        """For a batch of words, none of them from its own entry in `avoid` (or -1)."""
        readings = self.reader([fold(word) for word in words], avoid)
        analysed, trust, shares = self.weights.weigh(readings)
        rarity = np.full_like(trust, _RARER)
        inputs = self.weights.inputs(analysed, readings.ngrams, trust, rarity)
        vectors = unit(inputs @ self.weights.correction)
        confidence = np.clip(_signs(readings, trust, rarity) @ self.weights.confidence, 0.01, 1)
        noise = readings.known_ngrams < _FEW_NGRAMS
        noise[readings.word] = False
        vectors[noise], confidence[noise] = unit(self.reader.centre), 0
        return Estimate(vectors, confidence, readings, shares)

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        np.save(folder / "centre.npy", self.reader.centre)
        known, ngrams = self.reader.analyser.known, self.reader.ngrams
        for prefix, holder in (("known_", known), ("ngram_", ngrams), ("", self.weights)):
            for field in fields(holder):
                np.save(folder / f"{prefix}{field.name}.npy", getattr(holder, field.name))

    @classmethod
    def load(cls, folder: Path, vectors: Vectors, families: Families) -> Self:
        arrays = {
            file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in folder.glob("*.npy")
        }
        ngrams = NgramModel(*(arrays[f"ngram_{field.name}"] for field in fields(NgramModel)))
        weights = Weights(*(arrays[field.name] for field in fields(Weights)))
        known = Table(arrays["known_keys"], arrays["known_values"])
        return cls(Reader(Analyser(vectors, families, known), ngrams, arrays["centre"]), weights)
