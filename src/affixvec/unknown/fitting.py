"""Fit the estimator to one embedding. Some of its known words stand in for unknown ones."""

import numpy as np

from affixvec.core.arrays import lengths, mean, padded, runs, unit
from affixvec.core.threads import one_blas_thread, row_products
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.ridge import Operators
from affixvec.unknown.constants import CONSTANTS
from affixvec.unknown.disguises import disguised
from affixvec.unknown.estimator import Fitted, UnknownWords
from affixvec.unknown.evidence import Evidence, Sources
from affixvec.unknown.mixing import Mixed, Mixer, averaged, probabilities_from, weights_from
from affixvec.unknown.network import Network
from affixvec.unknown.ngrams import NgramModel
from affixvec.unknown.shapes import Shapes
from affixvec.unknown.variants import DRAWN_OUT
from affixvec.unknown.vocabulary import Vocabulary


def fit_unknown_words(lexicon: Lexicon) -> UnknownWords:
    vectors, known = lexicon.vectors, Vocabulary.of(lexicon)
    # One word per vector, or a hidden word could be found again under another spelling.
    entries = vectors.entries[known.position[known.listed >= 0]]
    rows = np.sort(np.unique(entries, return_index=True)[1])[: CONSTANTS.fitted_words]
    seen, rarest = np.split(rows, [len(rows) - len(rows) // 3])
    hidden = np.sort(np.random.default_rng(0).permutation(rarest)[: CONSTANTS.hidden])
    truth = vectors.unit(entries[hidden])
    typical = entries[hidden] if len(hidden) else np.arange(min(len(vectors.norms), 10_000))
    centre = mean(vectors.unit(typical))

    def ngrams_of(some: np.ndarray) -> NgramModel:
        targets = vectors.unit(entries[some]) - centre
        return NgramModel.fit(known.words(some, vectors), targets, CONSTANTS.ngram_penalty)

    with one_blas_thread():
        fewer = known.top(rarest[0]) if len(rarest) else known
        blind = Sources(
            lexicon, fewer, _operators(lexicon, known.listed[hidden]), ngrams_of(seen), centre
        )
        spread = slice(None, None, 1 + len(rows) // 20_000)
        level = lexicon.listed.log_frequency[known.listed[rows[spread]]]
        sample = vectors.unit(entries[rows[spread]])
        rare = _rare_words(sample, level, centre)
        mixer, confidence = _fit_mixer(
            blind, known.words(hidden, vectors), known.capital[hidden], truth, sample, rare
        )
        ngrams = ngrams_of(rows)
    scale = float(np.median(vectors.norms[typical]))
    return UnknownWords(
        lexicon, Fitted(known, ngrams, Shapes.of(vectors), centre, mixer, confidence, scale)
    )


def _operators(lexicon: Lexicon, hidden: np.ndarray) -> Operators:
    """Without the pairs of these listed words. But each family keeps its first two."""
    families = lexicon.families
    pairs = families.pairs
    seen = ~pairs["a"].isin(hidden) & ~pairs["b"].isin(hidden)
    a, b, _, family = pairs[seen | (pairs.groupby("family").cumcount() < 2)].to_numpy().T
    return Operators.fit(lexicon.vectors, lexicon.listed.entry[a], lexicon.listed.entry[b], family)


def _regress(x: np.ndarray, y: np.ndarray, penalty: float | np.ndarray) -> np.ndarray:
    gram = (x.T @ x).astype(float) + penalty * np.eye(x.shape[1])
    return np.linalg.solve(gram, x.T @ y).astype(np.float32)


def _rare_words(words: np.ndarray, level: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """The mean vector of words that are rarer than any known, by the trend of the rarer half."""
    words, level = words[len(words) // 2 :], level[len(words) // 2 :]
    slope = _regress((level - mean(level))[:, None], words - centre, 1)[0]
    return (
        mean(words) + slope * (level.min(initial=9) - CONSTANTS.rarer - mean(level))
        if len(words)
        else centre
    )


def _geometry(words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A partial whitening, and Σ⁻¹ μ: the direction to which all words have nearly one cosine.

    A least-squares estimate leans toward the dominant directions, and is too far from frequent
    words. These two set its likeness to other words right.
    """
    middle = mean(words)
    variance, axes = np.linalg.eigh((words - middle).T @ (words - middle) + np.eye(len(middle)))
    whitening = (
        axes * np.maximum(variance / np.median(variance), 0.7) ** -CONSTANTS.whitening @ axes.T
    )
    shared = unit(axes / (variance + 0.3 * variance.mean()) @ (middle @ axes))
    # Centred vectors have no such direction, and this shrinks it to nothing.
    shared *= (middle @ shared) ** 2 / (mean((words @ shared) ** 2) + 1e-9)
    return whitening.astype(np.float32), shared


def _fit_mixer(
    sources: Sources,
    words: list[str],
    capital: np.ndarray,
    truth: np.ndarray,
    sample: np.ndarray,
    rare: np.ndarray,
) -> tuple[Mixer, Network]:
    """And the confidence. `truth` has the hidden words' unit vectors, `sample` any words'."""
    vectors, centred = sources.lexicon.vectors, truth - sources.centre
    whitening, shared = _geometry(sample)
    evidence = sources(words, capital, np.full(len(words), -1))
    attention = _fit_attention(evidence, centred, whitening)
    inputs = averaged(evidence, weights_from(attention(evidence.features)))[0]
    copy = np.eye(inputs.shape[1], truth.shape[1], dtype=np.float32)
    penalty = np.concatenate([np.full(truth.shape[1], CONSTANTS.map_penalty), [1, 1, 0.01]])
    first, final = (
        (copy + _regress(inputs[rows], (centred - inputs @ copy)[rows], penalty)) @ whitening
        for rows in (~_is_checked(len(words)), slice(None))
    )
    usual = max(float(mean(lengths(inputs @ final))), 0.01)
    # Where all vectors lie close together, a new one must too.
    size = float(np.clip(lengths(rare), 0.3, 0.95))
    share = max(CONSTANTS.common, CONSTANTS.common_as_true * size / np.sqrt(1 - size**2))
    lift = CONSTANTS.lift * shared
    common = (share - lengths(lift)) * rare / size + lift
    tokens, bases = _disguises(sources, len(words))
    of_disguised = sources(tokens, np.zeros(len(tokens), bool), np.full(len(tokens), -1))
    mixer = Mixer(
        attention,
        _fit_chooser(evidence, of_disguised, bases),
        first / usual,
        common.astype(np.float32),
    )
    meant = unit(
        (vectors.unit(sources.known.entries[bases.clip(0), 0]) * (bases >= 0)[..., None]).sum(
            axis=1
        )
    )
    confidence = _fit_confidence(
        [(mixer(evidence, vectors), truth), (mixer(of_disguised, vectors), meant)]
    )
    return mixer._replace(map=final / usual), confidence


def _fit_confidence(estimated: list[tuple[Mixed, np.ndarray]]) -> Network:
    """From the estimates and true vectors of hidden and of disguised words.

    Junk has no true vector; its probability lowers the confidence later.
    """
    signs, cosines = [], []
    for (mixed, truth), hidden in zip(estimated, (True, False), strict=True):
        # A hidden word that is drawn out has a noisy vector, and is no measure for the plain one.
        usable = truth.any(axis=1) & ~(hidden & (mixed.signs["drawn_out"] >= 0.5))
        rows = np.flatnonzero(_is_checked(len(truth)) & usable)
        signs.append({name: values[rows] for name, values in mixed.signs.items()})
        cosines.append(np.vecdot(mixed.vectors[rows], truth[rows]))
    # Unknown words differ from the hidden ones, so what tells those apart tells a little less.
    usual = mean(cosines[0])
    wanted = usual + CONSTANTS.transfer * (np.concatenate(cosines) - usual)
    wanted -= CONSTANTS.typical + CONSTANTS.noisier
    weights = 5 * np.repeat([1, CONSTANTS.disguise_weight], [len(some) for some in cosines])
    features = {name: np.concatenate([some[name] for some in signs]) for name in signs[0]}
    return Network.fit(features, lambda scores: weights * (scores - wanted), units=6)


def _is_checked(words: int) -> np.ndarray:
    """Every third word stays out of the large map at first, to calibrate the confidence on."""
    return np.arange(words) % 3 == 2


def _fit_attention(evidence: Evidence, truth: np.ndarray, whitening: np.ndarray) -> Network:
    """For the highest cosine between Σ wᵢ resultᵢ + n-grams and the truth, after whitening."""
    from scipy.sparse import csr_array

    word, words = evidence.analyses.word, len(truth)
    results, ngrams, truth = (
        evidence.results @ whitening,
        evidence.ngrams @ whitening,
        unit(truth @ whitening),
    )
    number = np.bincount(word)[word]
    i, j = np.arange(len(word)).repeat(number), runs(word.searchsorted(word), number)
    gram = csr_array((row_products(results, i, j), (i, j)), (len(word), len(word)))
    to_truth, to_ngrams = np.vecdot(results, truth[word]), np.vecdot(results, ngrams[word])
    ngram_product, ngram_square = np.vecdot(ngrams, truth), np.vecdot(ngrams, ngrams) + 1e-3

    def gradient(scores: np.ndarray) -> np.ndarray:
        w = weights_from(scores)
        to_sum = gram @ w + to_ngrams
        product = np.bincount(word, w * to_truth, words) + ngram_product
        square = np.bincount(word, w * (to_sum + to_ngrams), words) + ngram_square
        return (
            w * ((product / square)[word] * to_sum - to_truth) / np.sqrt(square)[word]
            + 2e-4 * scores
        )

    return Network.fit(evidence.features, gradient)


def _disguises(sources: Sources, hidden: int) -> tuple[list[str], np.ndarray]:
    """Disguised words that are not known themselves, and the rows of the words in each."""
    known, vectors = sources.known, sources.lexicon.vectors
    words = known.words(np.flatnonzero(known.listed >= 0), vectors)
    made = list(disguised(words, max(hidden, 2000)))
    new = [
        one
        for one, entry in zip(made, vectors.find([t for t, _ in made]), strict=True)
        if entry < 0
    ]
    return [token for token, _ in new], padded(
        [*(rows for _, rows in new), [0] * CONSTANTS.most_parts]
    )[:-1]


def _fit_chooser(hidden: Evidence, disguised: Evidence, bases: np.ndarray) -> Network:
    """A hidden word is a new word, and a disguised one is its variant with the right `bases`.

    A hidden word that is itself drawn out, as in text from the web, says nothing.
    """
    new, old = hidden.variants, disguised.variants
    right = (old.bases == bases[old.word]).all(axis=1)
    counts = np.concatenate(
        [
            np.bincount(new.word, new.kind == DRAWN_OUT)[new.word] == 0,
            np.bincount(old.word, right)[old.word],
        ]
    )
    word = np.concatenate([new.word, old.word + len(hidden.ngrams)])
    right = np.concatenate([new.word < 0, right])
    features = {
        name: np.concatenate([values, old.features[name]]) for name, values in new.features.items()
    }
    return Network.fit(features, lambda scores: (probabilities_from(word, scores) - right) * counts)
