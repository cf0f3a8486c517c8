"""The library's front door: fit a model to an embedding, ask it things, save it."""

from __future__ import annotations  # or `inspect.signature` would look for KeyedVectors

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from affixvec.analogy.baselines import solve_baselines
from affixvec.analogy.methods import METHODS
from affixvec.analogy.ranker import WEIGHTS, Ranker
from affixvec.core.arrays import padded
from affixvec.core.counts import Counts
from affixvec.core.frequencies import frequencies_for
from affixvec.core.optional import require_gensim
from affixvec.core.search import nearest
from affixvec.core.threads import in_batches
from affixvec.core.vectors import Vectors
from affixvec.core.words import listed, storable
from affixvec.errors import InputError, PathLike, note, warn
from affixvec.formats.arrays import load_arrays, save_arrays
from affixvec.formats.counts import read_counts
from affixvec.formats.saved import reading_folder, writing_folder
from affixvec.morphology import text
from affixvec.morphology.families import rule_table
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.storage import load_lexicon, save_lexicon
from affixvec.paper.candidates import find_candidates
from affixvec.paper.fallback import needs_fallback, with_fallback
from affixvec.paper.operators import Matrices
from affixvec.paper.predictions import predict
from affixvec.paper.rules import WordPairs, find_rules
from affixvec.paper.thresholds import Thresholds
from affixvec.paper.tries import find_affixes
from affixvec.unknown.estimator import Fitted, UnknownWords
from affixvec.unknown.explanation import Explanation, explain
from affixvec.unknown.filling import check_confidence, expanded, filled
from affixvec.unknown.fitting import fit_unknown_words

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


@dataclass(repr=False, eq=False)
class Model:
    """What was learned from one embedding. Make one with `fit` or `load`."""

    embedding: Vectors
    paper_rules: pd.DataFrame
    operators: Matrices | np.ndarray  # one per row of `paper_rules`; format 2 stored them solved
    counts: Counts
    lexicon: Lexicon
    ranker: Ranker
    unknown: UnknownWords
    min_cosine: float

    def __repr__(self) -> str:
        return f"<Model: {len(self.embedding):,} words, {len(self.lexicon.families):,} families>"

    @cached_property
    def rules(self) -> pd.DataFrame:
        """The paper's rules (method "matrix"), then the rules of every family ("affixvec")."""
        return rule_table(self.paper_rules, self.lexicon.families, self.embedding)

    def analogy(self, a: str, b: str, c: str, method: str = "affixvec") -> str | None:
        """a is to b as c is to what? None if the method has no answer."""
        return self.analogies([(a, b, c)], method)[0]

    def analogies(
        self, questions: pd.DataFrame | Iterable[tuple[str, str, str]], method: str = "affixvec"
    ) -> list[str | None]:
        """An answer or None per question: per row of columns a, b and c, or per triple."""
        if not isinstance(questions, pd.DataFrame):
            questions = pd.DataFrame(list(questions), columns=["a", "b", "c"], dtype=object)
        questions = questions[["a", "b", "c"]].reset_index(drop=True)
        storable(questions.to_numpy().ravel())
        if method not in METHODS:
            raise InputError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
        step, fallback = METHODS[method]
        if step == "baselines":
            return solve_baselines(self.embedding, questions, [method])[method]
        if step == "ranked":
            answers = self.ranker.answers(questions)
        else:
            predictions = predict(questions, self.embedding, self.paper_rules, self.operators)
            unsure = needs_fallback(predictions, self.min_cosine)
            backup = np.full(len(questions), None, object)
            backup[unsure] = self.analogies(questions[unsure], fallback)
            answers = with_fallback(predictions, backup.tolist(), self.min_cosine)["answer"]
        return [answer if isinstance(answer, str) else None for answer in answers.tolist()]

    def candidates(self, a: str, b: str, c: str, top: int = 5) -> list[tuple[str, float]]:
        """The likeliest answers by the method `affixvec`, each with its probability."""
        storable([a, b, c])
        found = self.ranker.candidates([(a, b, c)], top)
        return list(zip(found["answer"].tolist(), found["probability"].tolist(), strict=True))

    def lemmas(self, words: Iterable[str]) -> list[str]:
        """The head of each word's paradigm, in the word's own case: Studies gives Study."""
        return self._lemmatiser(listed(words))

    @cached_property
    def _lemmatiser(self) -> text.Lemmatiser:
        return text.Lemmatiser(self.lexicon)

    def forms(self, word: str) -> list[str]:
        """The forms of the word's paradigm, most frequent first."""
        return text.forms(self.lexicon, *listed([word]))

    def segments(self, words: Iterable[str]) -> list[list[str]]:
        """Each word's morphemes, spelled as they are alone: un, happy, ness."""
        return text.segments(self.lexicon, listed(words))

    def vectors(
        self, words: Iterable[str], reestimate_below: float = 0, min_confidence: float = 0
    ) -> np.ndarray:
        """A row per word: its own vector bit for bit, or an estimate; zeros under `min_confidence`.

        Known words listed under `reestimate_below` per billion move toward their estimates.
        """
        check_confidence(min_confidence)
        words = listed(words)
        rows, confidence = filled(self.unknown, words, self.counts.is_rare(words, reestimate_below))
        rows[confidence < min_confidence] = 0
        return rows

    def similar(self, word: str, top: int = 10) -> list[tuple[str, float]]:
        """The known words nearest to any string, with their cosines. Its own spellings are not."""
        if top < 1:
            raise InputError(f"top must be at least 1, not {top}")
        row, confidence = filled(self.unknown, listed([word]))
        if not confidence[0]:
            warn(f"{word!r} offers no usable evidence: these are the mean vector's neighbours")
        own = padded(self.embedding.variants([word]))
        (entries,), (cosines,) = nearest(self.embedding, row, own, min(top, len(self.embedding)))
        found = zip(self.embedding.names(entries), cosines.tolist(), strict=True)
        return [(name, cosine) for name, cosine in found if name is not None]

    def explain(self, word: str) -> Explanation:
        """Where the vector of a word comes from, and how far to trust it."""
        return self.explain_all([word])[0]

    def explain_all(self, words: Iterable[str]) -> list[Explanation]:
        batches = in_batches("Explaining", partial(explain, unknown=self.unknown), listed(words))
        return [explanation for batch in batches for explanation in batch]

    def expanded(
        self,
        extra_words: Iterable[str] = (),
        reestimate_below: float = 0,
        min_confidence: float = 0,
        only: bool = False,
    ) -> Vectors:
        """The embedding, then those of `extra_words` that it lacks; or `only` those words.

        A word whose estimate is under `min_confidence` is left out.
        """
        return expanded(
            self.unknown, self.counts, storable(extra_words), reestimate_below, min_confidence, only
        )

    def to_gensim(
        self, extra_words: Iterable[str] = (), *args: Any, **options: Any
    ) -> KeyedVectors:
        """`expanded`, with the same arguments, as gensim's KeyedVectors."""
        require_gensim("to_gensim")  # before the estimates are made
        return self.expanded(extra_words, *args, **options).to_gensim()

    def save(self, folder: PathLike) -> None:
        """Write a folder of parquet, .npy and JSON files. Only a saved model is ever replaced."""
        with writing_folder(folder) as draft:
            self.embedding.save(draft / "vectors")
            self.paper_rules.to_parquet(draft / "rules.parquet")
            if isinstance(self.operators, Matrices):
                np.save(draft / "pairs.npy", self.operators.pairs)
            else:
                np.save(draft / "operators.npy", self.operators)
            self.counts.save(draft / "counts.parquet")
            save_lexicon(self.lexicon, draft / "lexicon")
            (draft / "unknown").mkdir()
            save_arrays(self.unknown.fitted, draft / "unknown/fitted")
            settings = {"min_cosine": self.min_cosine, "ranker": self.ranker.weights}
            (draft / "settings.json").write_text(json.dumps(settings))

    @classmethod
    def of(
        cls,
        rules: pd.DataFrame,
        operators: Matrices | np.ndarray,
        counts: Counts,
        lexicon: Lexicon,
        min_cosine: float,
    ) -> Model:
        """From the paper's matrices and a lexicon. The unknown-word estimator is fitted here."""
        ranker, unknown = Ranker(lexicon, WEIGHTS), fit_unknown_words(lexicon)
        return cls(lexicon.vectors, rules, operators, counts, lexicon, ranker, unknown, min_cosine)


def load(folder: PathLike) -> Model:
    """Open a saved model. Its large arrays are mapped into memory, not read."""
    with reading_folder(folder) as (folder, version):
        vectors, settings = (
            Vectors.load(folder / "vectors"),
            json.loads((folder / "settings.json").read_text()),
        )
        matrices = (
            Matrices(load_arrays(np.ndarray, folder / "pairs"), vectors)
            if (folder / "pairs.npy").exists()
            else load_arrays(np.ndarray, folder / "operators")
        )
        paper = pq.ParquetFile(folder / "rules.parquet").read().to_pandas(), matrices
        counts = Counts.load(folder / ("lexicon/" * (version == 2) + "counts.parquet"))
        if version > 2:
            lexicon = load_lexicon(folder / "lexicon", vectors)
            ranker, unknown = (
                Ranker(lexicon, settings["ranker"]),
                UnknownWords(lexicon, load_arrays(Fitted, folder / "unknown/fitted")),
            )
            return Model(vectors, *paper, counts, lexicon, ranker, unknown, settings["min_cosine"])
    note(
        f"{folder} has format 2, so its morphology is fitted again, which takes a minute or two. "
        f"To keep the result: affixvec.load({str(folder)!r}).save(NEW_FOLDER)"
    )
    return Model.of(*paper, counts, Lexicon.fit(vectors, counts), settings["min_cosine"])


def fit(
    vectors: Vectors | KeyedVectors,
    language: str | None = None,
    *,
    counts: Mapping[str, float] | PathLike | None = None,
    sorted_by_frequency: bool = False,
    exclude_pairs: WordPairs = (),
    **thresholds: float,
) -> Model:
    """Learn rules, operators and unknown words from an embedding and its word frequencies.

    Frequencies come from `counts`; else from the order of the rows, if they are
    `sorted_by_frequency`; else from wordfreq's list for `language`, which is inferred if need be.
    Nothing is learned from `exclude_pairs`, in either direction. `thresholds` are the paper's
    five, named as in config.yaml; they bear on the matrix methods only.
    """
    bounds = Thresholds.of(thresholds)
    if isinstance(vectors, str | Path):
        raise TypeError("fit takes vectors, not their path: use fit(read_vectors(path))")
    if isinstance(exclude_pairs, pd.DataFrame):
        exclude_pairs = exclude_pairs.itertuples(index=False)
    if not isinstance(vectors, Vectors):
        keyed = getattr(vectors, "wv", vectors)
        vectors = Vectors.of([str(key) for key in keyed.index_to_key], keyed.vectors[: len(keyed)])
    if counts is None:
        known = frequencies_for(vectors.words, language, sorted_by_frequency)
    else:
        known = read_counts(counts) if isinstance(counts, str | os.PathLike) else Counts.of(counts)
    excluded = [(a, b) for a, b in exclude_pairs]
    lexicon = Lexicon.fit(vectors, known, excluded)
    affixes = find_affixes(known.table["word"], bounds.branching_factor)
    candidates = find_candidates(known, affixes, bounds.min_frequency)
    rules, pairs = find_rules(
        candidates, vectors, bounds.min_similarity, bounds.min_pairs, excluded
    )
    return Model.of(rules, Matrices.of(pairs, vectors), known, lexicon, bounds.min_cosine)
