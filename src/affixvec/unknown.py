"""Vectors for unknown words: analyses weighed by their reliability, joined with n-grams.

Every weight is fitted on rare known words, treated as if they were unknown.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from affixvec.analysis import Analyser
from affixvec.families import Families
from affixvec.ngrams import NgramModel
from affixvec.parallel import one_blas_thread
from affixvec.readings import Reader, Readings
from affixvec.search import unit
from affixvec.vectors import Vectors
from affixvec.words import fold

_HIDDEN = 10_000
_SHARPNESS = 8.0  # how strongly a word's most reliable analysis outweighs its others
_RARER = 0.5  # unknown words are taken to be this much rarer (log10) than the lexicon's rarest
_FEW_NGRAMS = 0.15  # a word with no analysis, and less than this share of known n-grams, is noise
# A least-squares estimate leans toward what all rare words have in common, which makes it a
# neighbour of everything. These two bring out what is particular to the word.
_COMMON = 0.3  # share of the mean vector that is kept
_EVENING = 0.25  # power by which the embedding's dominant directions are damped


class Estimate(NamedTuple):
    vectors: np.ndarray  # unit rows
    confidence: np.ndarray
    readings: Readings
    shares: np.ndarray  # of each analysis among its word's


@dataclass
class Weights:
    reliability: np.ndarray  # a quadratic form: an analysis's features → its cosine to the truth
    mix: np.ndarray  # of analyses and n-grams
    correction: np.ndarray  # a linear map of the mix and the base words
    evening: np.ndarray
    common: np.ndarray
    confidence: np.ndarray
    scale: np.ndarray  # the typical length of a rare word's vector

    def parts(self, readings: Readings) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """What is mixed (3 × words × dimensions), the base words, the trust in them, the shares."""
        x, word, words = readings.features, readings.word, len(readings.ngrams)
        reliability = np.clip(np.vecdot(x @ self.reliability, x), 0, 1)
        shares = np.exp(_SHARPNESS * reliability)
        shares /= np.bincount(word, shares, words)[word]
        weights = shares * reliability
        trust = np.bincount(word, weights, words)[:, None].astype(np.float32)
        mixed = [
            readings.summed(weights, readings.result),
            readings.ngrams,
            trust * readings.ngrams,
        ]
        return np.array(mixed), readings.summed(weights, readings.base), trust, shares

    def inputs(
        self, mixed: np.ndarray, bases: np.ndarray, trust: np.ndarray, rarity: np.ndarray
    ) -> np.ndarray:
        # The scalars are scaled up so that the ridge does not shrink their coefficients.
        scalars = 30 * np.hstack([np.ones_like(trust), trust, rarity])
        return np.hstack([np.tensordot(self.mix, mixed, 1), bases, scalars], dtype=np.float32)

    def vectors(self, inputs: np.ndarray) -> np.ndarray:
        return unit((inputs @ self.correction) @ self.evening + self.common)


def _signs(readings: Readings, trust: np.ndarray, rarity: np.ndarray) -> np.ndarray:
    """What a word's confidence is computed from."""
    length = np.linalg.norm(readings.ngrams, axis=1)
    return np.column_stack(
        [np.ones(len(trust)), trust, trust**2, length, readings.known_ngrams, rarity]
    )


def _regress(x: np.ndarray, y: np.ndarray, strength: float) -> np.ndarray:
    gram = (x.T @ x).astype(float) + strength * np.eye(x.shape[1])
    return np.linalg.solve(gram, x.T @ y).astype(np.float32)


def _fit_weights(
    readings: Readings, truth: np.ndarray, centre: np.ndarray, rarity: np.ndarray
) -> Weights:
    x, centred, dimensions = readings.features, truth - centre, truth.shape[1]
    i, j = np.triu_indices(x.shape[1])
    form = np.zeros((x.shape[1],) * 2, np.float32)
    cosines = np.vecdot(unit(readings.result), unit(centred)[readings.word])
    prior = 0.5  # with nothing to learn from, any analysis is half right
    form[i, j] = _regress(x[:, i] * x[:, j], cosines - prior, 3)
    form[0, 0] += prior
    weights = Weights(form, *[np.empty(0)] * 6)
    mixed, bases, trust, _ = weights.parts(readings)
    flat, usual = mixed.reshape(3, -1).T, np.array([1, 0.5, -0.5], np.float32)
    weights.mix = usual + _regress(flat, centred.ravel() - flat @ usual, 1)
    inputs = weights.inputs(mixed, bases, trust, rarity)
    checked = np.arange(len(truth)) % 5 == 4  # kept out of the large map, to calibrate honestly
    correction = _regress(inputs[~checked], (centred - inputs[:, :dimensions])[~checked], 20)
    weights.correction = correction + np.eye(*correction.shape, dtype=np.float32)
    variance, axes = np.linalg.eigh(centred.T @ centred + np.eye(dimensions, dtype=np.float32))
    weights.evening = axes * np.maximum(variance / np.median(variance), 0.7) ** -_EVENING @ axes.T
    # The mean estimate for an unknown word is left out of the evening, and partly added back.
    unknown = weights.inputs(mixed, bases, trust, np.full_like(trust, _RARER))
    mean = unknown.sum(axis=0) / max(len(unknown), 1) @ weights.correction
    weights.common = _COMMON * (mean + centre) - mean @ weights.evening
    reached = np.vecdot(weights.vectors(inputs[checked]), truth[checked])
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
        hidden = np.sort(
            np.random.default_rng(0).permutation(rarer)[: min(_HIDDEN, len(words) // 3)]
        )
        rest = np.setdiff1d(np.arange(len(words)), hidden)
        centre = (
            truth[rarer].mean(axis=0) if len(words) else vectors.unit(slice(10_000)).mean(axis=0)
        )
        # A family keeps its first few pairs, or it would have no operator.
        unseen = pairs["a"].isin(hidden) | pairs["b"].isin(hidden)
        blind = Families(
            lexicon, pairs[~unseen | (pairs.groupby("family").cumcount() < 3)], families.space
        )
        with one_blas_thread():
            reader = Reader(
                Analyser(vectors, blind), NgramModel.fit(words[rest], truth[rest] - centre), centre
            )
            readings = reader(words[hidden], reader.analyser.lexicon_entries[hidden].tolist())
            rarity = (lexicon.levels.min(initial=9) - lexicon.levels[hidden])[:, None]
            weights = _fit_weights(readings, truth[hidden], centre, rarity)
            weights.scale = np.median(lexicon.vectors.norms[rarer] if len(words) else vectors.norms)
            return cls(
                Reader(Analyser(vectors, families), NgramModel.fit(words, truth - centre), centre),
                weights,
            )

    def estimate(self, words: Sequence[str], avoid: Sequence[int]) -> Estimate:
        """For a batch of words, none of them from its own entry in `avoid` (or -1)."""
        with one_blas_thread():
            readings = self.reader([fold(word) for word in words], avoid)
            mixed, bases, trust, shares = self.weights.parts(readings)
            rarity = np.full_like(trust, _RARER)
            vectors = self.weights.vectors(self.weights.inputs(mixed, bases, trust, rarity))
        confidence = np.clip(_signs(readings, trust, rarity) @ self.weights.confidence, 0.01, 1)
        analysed = np.bincount(readings.word, minlength=len(words)) > 0
        noise = ~analysed & (readings.known_ngrams < _FEW_NGRAMS)
        vectors[noise], confidence[noise] = unit(self.reader.centre), 0
        return Estimate(vectors, confidence, readings, shares)

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        np.save(folder / "centre.npy", self.reader.centre)
        for prefix, holder in (("ngram_", self.reader.ngrams), ("", self.weights)):
            for field in fields(holder):
                np.save(folder / f"{prefix}{field.name}.npy", getattr(holder, field.name))

    @classmethod
    def load(cls, folder: Path, vectors: Vectors, families: Families) -> Self:
        arrays = {
            file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in folder.glob("*.npy")
        }
        ngrams = NgramModel(*(arrays[f"ngram_{field.name}"] for field in fields(NgramModel)))
        weights = Weights(*(arrays[field.name] for field in fields(Weights)))
        return cls(Reader(Analyser(vectors, families), ngrams, arrays["centre"]), weights)
