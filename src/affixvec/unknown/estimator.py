"""Vectors for unknown words: analyses weighed by their reliability, joined with n-grams.

Every weight is fitted on known words, treated as if they were unknown.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from affixvec.core import limits
from affixvec.core.arrays import unit
from affixvec.core.hashing import Table
from affixvec.core.threads import in_parallel, one_blas_thread
from affixvec.core.words import fold
from affixvec.morphology.lexicon import Lexicon
from affixvec.unknown.analyses import Analyser, known_words
from affixvec.unknown.bases import Frequent
from affixvec.unknown.features import Reader, Readings
from affixvec.unknown.mixing import Mixer, fit_mixer
from affixvec.unknown.ngrams import NgramModel

_HIDDEN = 10_000
_NGRAM_RIDGE = 4.0
_FEW_NGRAMS = 0.15  # a word with no analysis, and less than this share of known n-grams, is noise


class Estimate(NamedTuple):
    vectors: np.ndarray  # unit rows
    confidence: np.ndarray
    readings: Readings
    shares: np.ndarray  # of each analysis among its word's


@dataclass
class UnknownWords:
    reader: Reader
    mixer: Mixer
    scale: float  # the typical length of a rare word's vector

    @classmethod
    def fit(cls, lexicon: Lexicon) -> Self:
        vectors, families, common = (
            lexicon.vectors,
            lexicon.families,
            Frequent(lexicon.listed, lexicon.vectors),
        )
        words, truth, pairs = (
            np.array(common.words, object),
            vectors.unit(common.entries),
            families.pairs,
        )
        rarer = np.arange(len(words) // 2, len(words))
        drawn = np.random.default_rng(0).permutation(np.arange(len(words) // 4, len(words)))
        hidden = np.sort(drawn[: min(_HIDDEN, len(words) // 3)])
        rest = np.setdiff1d(np.arange(len(words)), hidden)
        centre = (truth[rarer] if len(words) else vectors.unit(slice(10_000))).mean(axis=0)
        # A family keeps its first few pairs, or it would have no operator.
        unseen = pairs["a"].isin(common.rows[hidden]) | pairs["b"].isin(common.rows[hidden])
        blind = replace(families, pairs=pairs[~unseen | (pairs.groupby("family").cumcount() < 3)])
        known = known_words(common)
        seen = ~np.isin(vectors.entries[known.values], common.entries[hidden])
        fewer = Table(known.keys[seen], known.values[seen])
        with one_blas_thread():
            list(in_parallel(blind.operator, range(len(blind))))
            ngrams = NgramModel.fit(words[rest], truth[rest] - centre, _NGRAM_RIDGE)
            reader = Reader(Analyser(common, blind, fewer), ngrams, centre, lexicon.spaces)
            readings = reader(words[hidden], np.full(len(hidden), -1))
            rarity = (common.log_frequency.min(initial=9) - common.log_frequency[hidden])[:, None]
            mixer = fit_mixer(readings, truth, hidden, centre, rarity)
            ngrams = NgramModel.fit(words, truth - centre, _NGRAM_RIDGE)
        scale = float(
            np.median(vectors.norms[common.entries[rarer]] if len(words) else vectors.norms)
        )
        return cls(
            Reader(Analyser(common, families, known), ngrams, centre, lexicon.spaces), mixer, scale
        )

    def estimate(self, words: Sequence[str], avoid: np.ndarray) -> Estimate:
        """For a batch of words, none of them from its own entry in `avoid` (or -1)."""
        readings = self.reader([fold(w[: limits.ANALYSED_LENGTH]) for w in words], avoid)
        vectors, confidence, shares = self.mixer(readings)
        noise = readings.known_ngrams < _FEW_NGRAMS
        noise[readings.word] = False
        vectors[noise], confidence[noise] = unit(self.reader.centre), 0
        return Estimate(vectors, confidence, readings, shares)

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        np.save(folder / "centre.npy", self.reader.centre)
        np.save(folder / "scale.npy", self.scale)
        known, ngrams = self.reader.analyser.known, self.reader.ngrams
        for prefix, holder in (("known_", known), ("ngram_", ngrams), ("", self.mixer)):
            for field in fields(holder):
                np.save(folder / f"{prefix}{field.name}.npy", getattr(holder, field.name))

    @classmethod
    def load(cls, folder: Path, lexicon: Lexicon) -> Self:
        arrays = {
            file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in folder.glob("*.npy")
        }
        ngrams = NgramModel(*(arrays[f"ngram_{field.name}"] for field in fields(NgramModel)))
        mixer = Mixer(*(arrays[field.name] for field in fields(Mixer)))
        known = Table(arrays["known_keys"], arrays["known_values"])
        reader = Reader(
            Analyser(Frequent(lexicon.listed, lexicon.vectors), lexicon.families, known),
            ngrams,
            arrays["centre"],
            lexicon.spaces,
        )
        return cls(reader, mixer, arrays["scale"].item())
