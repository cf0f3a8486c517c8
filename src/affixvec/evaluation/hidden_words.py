"""Measure vectors for unknown words: hide the rare words, fit on the rest, and estimate them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from affixvec.core import limits
from affixvec.core.arrays import unit
from affixvec.core.counts import Counts
from affixvec.core.hashing import Letters
from affixvec.core.search import nearest
from affixvec.core.threads import one_blas_thread
from affixvec.core.vectors import Vectors
from affixvec.core.words import fold
from affixvec.errors import InputError, note
from affixvec.evaluation.tasks import spearman
from affixvec.model import Model, fit
from affixvec.morphology.edits import Edit, EditTable
from affixvec.paper.predictions import apply_rules
from affixvec.paper.rules import as_rules
from affixvec.unknown.constants import CONSTANTS
from affixvec.unknown.filling import filled
from affixvec.unknown.ngrams import NgramModel

Guess = Callable[[list[str]], np.ndarray]
COLUMNS = [
    "method",
    "hidden",
    "words",
    "cosine",
    "rank1",
    "confidence",
    "pairs",
    "spearman",
    "worst_fifth",
]


def hide(
    vectors: Vectors, counts: Counts, below: float, above: float
) -> tuple[Vectors, Counts, Vectors]:
    """The vectors and counts that are left, and the band of hidden words to test on."""
    frequency = counts.listed(vectors.words)
    if 2 * (floor := counts.per_billion[-1]) > below and frequency.any():
        below, above = float(np.median(frequency[frequency > 0])), floor
        note(f"the word list ends at {floor:,.0f} per billion: hid the words under {below:,.0f}")
    seen = np.flatnonzero(frequency >= below)
    plain = np.array([word.isalpha() and word.islower() for word in vectors.words])
    band = plain & (frequency >= above) & (frequency < below)
    band &= ~np.isin(vectors.entries, vectors.entries[seen])
    if not len(seen) or not band.any():
        raise InputError(
            f"{len(seen):,} words are left and {band.sum():,} can be tested: with these counts, "
            "change unknown_words.hide_below and unknown_words.test_above"
        )
    left = Counts(counts.table.filter(counts.per_billion >= below))
    return vectors.subset(seen), left, vectors.subset(np.flatnonzero(band))


def _by_paper(model: Model, words: list[str], copy: bool) -> np.ndarray:
    """From a known word up to two of the paper's rules away: its vector, or the matrices chained.

    The shortest chain wins, then the largest rule. A word with no chain gets the mean vector.
    """
    vectors, known = model.embedding, model.unknown.fitted.known
    undo = EditTable([Edit.of(rule).inverse() for rule in as_rules(model.paper_rules)])
    rows, open_ = mean_vector(model)(words), np.ones(len(words), bool)
    forms, word, later = (
        list(map(fold, words)),
        np.arange(len(words)),
        np.empty((len(words), 0), int),
    )
    for _ in range(2):
        found = undo.everywhere(Letters(forms))
        found = found.take(np.lexsort((found.edit, found.word)))
        found = found.take(found.size > 2)
        steps, asked, base = (
            np.column_stack([found.edit, later[found.word]]),
            word[found.word],
            known.by_hash(found.hash),
        )
        hit = np.flatnonzero((base >= 0) & open_[asked])
        hit = hit[np.unique(asked[hit], return_index=True)[1]]
        open_[asked[hit]], rows[asked[hit]] = False, vectors.unit(known.entries[base[hit], 0])
        for column in [] if copy else steps[hit].T:
            rows[asked[hit]] = unit(apply_rules(model.operators, column, rows[asked[hit]]))
        further = open_[asked] & (undo.removed[found.edit] > 0)
        forms, word, later = undo.spell(found.take(further), forms), asked[further], steps[further]
    return rows


def mean_vector(model: Model) -> Guess:
    return lambda words: np.tile(model.unknown.fitted.centre, (len(words), 1))


def by_ngrams(model: Model) -> Guess:
    """On their own, n-grams do best with a weaker penalty than they have in the model."""
    listed, centre = model.lexicon.listed, model.unknown.fitted.centre
    rows = np.flatnonzero(listed.entry >= 0)[: CONSTANTS.fitted_words]
    targets = model.embedding.unit(listed.entry[rows]) - centre
    ngrams = NgramModel.fit([listed.words[row] for row in rows], targets, 1.0)
    return lambda words: (
        ngrams([fold(word[: limits.ANALYSED_LENGTH]) for word in words])[0] + centre
    )


def _rated(ratings: pd.DataFrame | None, known: Vectors, guess: Guess) -> dict[str, float]:
    """Spearman's ρ over all the pairs, with a guess for each word that `known` lacks."""
    if ratings is None:
        return {}
    codes, words = pd.factorize(ratings[["a", "b"]].to_numpy().ravel())
    entries = known.find(words)
    rows = known.unit(entries)
    rows[entries < 0] = unit(guess(words[entries < 0].tolist()))
    cosines = np.vecdot(rows[codes[::2]], rows[codes[1::2]])
    return {"pairs": len(ratings), "spearman": spearman(cosines, ratings["rating"])}


def measure(
    whole: Model,
    counts: Counts,
    ratings: pd.DataFrame | None,
    settings: Mapping[str, Any],
    rival: Vectors | None = None,
) -> pd.DataFrame:
    """A row per method. `whole` was fitted with nothing hidden; `rival` has FastText's vectors."""
    vectors = whole.embedding
    seen, left, band = hide(vectors, counts, settings["hide_below"], settings["test_above"])
    model = fit(seen, counts=left, **settings["rules"])
    sample = np.random.default_rng(0).permutation(len(band))[: settings["sample"]]
    words, entries = [band.words[i] for i in sample], band.entries[sample]
    guesses: dict[str, Guess] = {
        "mean vector": mean_vector(model),
        "copy the stem": partial(_by_paper, model, copy=True),
        "paper's matrices": partial(_by_paper, model, copy=False),
        "n-gram ridge": by_ngrams(model),
        "affixvec": model.vectors,
    }
    rows: list[dict[str, Any]] = []
    with one_blas_thread():
        for method, guess in guesses.items():
            guessed = unit(guess(words))
            rows.append(
                {
                    "method": method,
                    "hidden": True,
                    "words": len(words),
                    "cosine": np.vecdot(guessed, band.unit(entries)).mean(),
                    "rank1": (nearest(band, guessed).entries[:, 0] == entries).mean(),
                    **_rated(ratings, seen, guess),
                }
            )
    confidence = filled(model.unknown, words)[1]
    errors = (confidence - np.vecdot(guessed, band.unit(entries)))[confidence.argsort()]
    worst = max(abs(fifth.mean()) for fifth in np.array_split(errors, min(5, len(errors))))
    rows[-1] |= {"confidence": confidence.mean(), "worst_fifth": worst}
    unhidden: dict[str, tuple[Vectors, Guess]] = {
        "true vectors": (vectors, mean_vector(whole)),
        "affixvec": (vectors, whole.vectors),
        "affixvec, re-estimated": (
            seen,
            partial(whole.vectors, reestimate_below=left.per_billion[-1]),
        ),
    }
    if ratings is None:
        unhidden = {}
    elif rival:
        unhidden["fasttext"] = rival, mean_vector(whole)
    rows += [{"method": m, "hidden": False} | _rated(ratings, *how) for m, how in unhidden.items()]
    if ratings is not None:
        covered = ratings[
            (vectors.find(ratings["a"].tolist()) >= 0) & (vectors.find(ratings["b"].tolist()) >= 0)
        ]
        rows += [
            {"method": "true vectors, covered pairs", "hidden": False}
            | _rated(covered, vectors, mean_vector(whole)),
            {"method": "affixvec, covered pairs", "hidden": True}
            | _rated(covered, seen, model.vectors),
        ]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"words": "Int64", "pairs": "Int64"})
