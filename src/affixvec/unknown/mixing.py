"""Mix an unknown word's analyses and n-grams into one vector, with a confidence."""

from dataclasses import dataclass

import numpy as np

from affixvec.core.arrays import lengths, mean, spans, unit
from affixvec.unknown.features import Readings

_LARGE = 30  # scalar inputs are scaled up so that a ridge does not shrink their coefficients
_SHARPNESS = 8.0  # how strongly a word's most reliable analysis outweighs its others
_RARER = 0.5  # unknown words are taken to be this much rarer (log10) than the lexicon's rarest
# A least-squares estimate leans toward what all rare words have in common, and stays far from
# frequent words. These three set its likeness to other words right.
_EVENING = 0.3  # power by which the embedding's dominant directions are damped
_COMMON = 0.55  # of what rare words share, against its part in a true vector
_LIFT = 0.34  # toward all words alike, as a share of the length of what is the word's own


@dataclass
class Mixer:
    reliability: np.ndarray  # a quadratic form: an analysis's features → its cosine to the truth
    mix: np.ndarray  # of analyses, n-grams, and n-grams by the trust in the analyses
    correction: np.ndarray  # a linear map of the mix and a few scalars
    confidence: np.ndarray

    def __call__(self, readings: Readings) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Per word a unit vector and a confidence; per analysis, its share."""
        analysed, trust, shares = self.weigh(readings)
        rarity = np.full_like(trust, _RARER)
        vectors = unit(self.inputs(analysed, readings.ngrams, trust, rarity) @ self.correction)
        return vectors, np.clip(_signs(readings, trust, rarity) @ self.confidence, 0.01, 1), shares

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
        inputs = np.empty((len(trust), ngrams.shape[1] + 3), np.float32)
        inputs[:, -3:] = _LARGE * np.hstack([trust, rarity, np.ones_like(trust)])
        by_ngrams = self.mix[1] + self.mix[2] * trust
        for span in spans(len(trust), 256):  # to stay in cache
            inputs[span, :-3] = self.mix[0] * analysed[span] + by_ngrams[span] * ngrams[span]
        return inputs


def _signs(readings: Readings, trust: np.ndarray, rarity: np.ndarray) -> np.ndarray:
    """What a word's confidence is computed from."""
    ngrams = lengths(readings.ngrams), readings.known_ngrams
    return np.column_stack([np.ones(len(trust)), trust, trust**2, *ngrams, rarity])


def _regress(x: np.ndarray, y: np.ndarray, strength: float) -> np.ndarray:
    gram = (x.T @ x).astype(float) + strength * np.eye(x.shape[1])
    return np.linalg.solve(gram, x.T @ y).astype(np.float32)


def _spread(estimates: np.ndarray, words: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """An affine map (its last row is added) from centred estimates to vectors fit for use."""
    middle = mean(words)
    variance, axes = np.linalg.eigh((words - middle).T @ (words - middle) + np.eye(len(middle)))
    evening = axes * np.maximum(variance / np.median(variance), 0.7) ** -_EVENING @ axes.T
    # The direction to which all words have most nearly the same cosine: Σ⁻¹ μ. In centred vectors
    # there is none, and the second line shrinks it to nothing.
    level = unit(axes / (variance + 0.3 * variance.mean()) @ (middle @ axes))
    level *= (middle @ level) ** 2 / (mean((words @ level) ** 2) + 1e-9)
    usual = mean(estimates)
    own = max(float(mean(lengths((estimates - usual) @ evening))), 0.01)
    common = (usual + centre) / max(float(mean(lengths(words - centre))), 0.01)
    added = own * (_COMMON * common + _LIFT * level) - usual @ evening
    return np.vstack([evening, added], dtype=np.float32)


def fit_mixer(
    readings: Readings,
    words: np.ndarray,
    hidden: np.ndarray,
    centre: np.ndarray,
    rarity: np.ndarray,
) -> Mixer:
    """`readings` are those of the rows `hidden` of the unit vectors `words`."""
    x, truth = readings.features, words[hidden]
    centred, dimensions = truth - centre, truth.shape[1]
    i, j = np.triu_indices(x.shape[1])
    form = np.zeros((x.shape[1],) * 2, np.float32)
    cosines = readings.against(unit(centred)) / lengths(readings.result)
    prior = 0.5  # with nothing to learn from, any analysis is half right
    form[i, j] = _regress(x[:, i] * x[:, j], cosines - prior, 3)
    form[0, 0] += prior
    mixer = Mixer(form, *[np.empty(0)] * 3)
    (analysed, trust, _), ngrams = mixer.weigh(readings), readings.ngrams
    flat = np.reshape([analysed, ngrams, trust * ngrams], (3, -1)).T
    usual = np.array([1, 0.5, -0.5], np.float32)
    mixer.mix = usual + _regress(flat, centred.ravel() - flat @ usual, 1)
    inputs = mixer.inputs(analysed, ngrams, trust, rarity)
    checked = np.arange(len(truth)) % 5 == 4  # kept out of the large map, to calibrate honestly
    correction = _regress(inputs[~checked], (centred - inputs[:, :dimensions])[~checked], 5)
    correction += np.eye(*correction.shape, dtype=np.float32)
    as_unknown = mixer.inputs(analysed, ngrams, trust, np.full_like(trust, _RARER))
    spread = _spread(as_unknown @ correction, words, centre)
    mixer.correction = correction @ spread[:-1]
    mixer.correction[-1] += spread[-1] / _LARGE
    reached = np.vecdot(unit(inputs[checked] @ mixer.correction), truth[checked])
    mixer.confidence = _regress(_signs(readings, trust, rarity)[checked], reached - prior, 0.1)
    mixer.confidence[0] += prior
    return mixer
