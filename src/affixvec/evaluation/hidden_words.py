"""Measure vectors for unknown words: hide the rare words, fit on the rest, and estimate them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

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
from affixvec.paper.rules import as_rules
from affixvec.unknown.ngrams import NgramModel

Guess = Callable[[list[str]], np.ndarray]
COLUMNS = ["method", "hidden", "words", "cosine", "rank1", "confidence", "pairs", "spearman"]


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
    vectors, known = model.embedding, model.unknown.reader.analyser.known
    undo = EditTable([Edit.of(rule).inverse() for rule in as_rules(model.paper_rules)])
    rows, open_ = _mean(model, words), np.ones(len(words), bool)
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
            known(found.hash),
        )
        for at in np.flatnonzero(base >= 0).tolist():
            if open_[i := asked[at]]:
                open_[i], rows[i] = False, vectors.unit(vectors.entries[base[at]])
                for number in [] if copy else steps[at]:
                    rows[i] = unit(rows[i] @ model.operators[number])
        further = open_[asked] & (undo.removed[found.edit] > 0)
        forms, word, later = undo.spell(found.take(further), forms), asked[further], steps[further]
    return rows


def _mean(model: Model, words: list[str]) -> np.ndarray:
    return np.tile(model.unknown.reader.centre, (len(words), 1))


def _by_ngrams(model: Model) -> Guess:
    """On their own, n-grams do best with a weaker ridge than they have in the model."""
    common, centre = model.unknown.reader.analyser.common, model.unknown.reader.centre
    ngrams = NgramModel.fit(common.words, model.embedding.unit(common.entries) - centre, 1.0)
    return lambda words: ngrams([fold(word) for word in words])[0] + centre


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
        "mean vector": partial(_mean, model),
        "copy the stem": partial(_by_paper, model, copy=True),
        "paper's matrices": partial(_by_paper, model, copy=False),
        "n-gram ridge": _by_ngrams(model),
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
    rows[-1]["confidence"] = np.mean([told.confidence for told in model.explain_all(words)])
    unhidden: dict[str, tuple[Vectors, Guess]] = {
        "true vectors": (vectors, partial(_mean, whole)),
        "affixvec": (vectors, whole.vectors),
        "affixvec, re-estimated": (
            seen,
            partial(whole.vectors, reestimate_below=left.per_billion[-1]),
        ),
    }
    if ratings is None:
        unhidden = {}
    elif rival:
        unhidden["fasttext"] = rival, partial(_mean, whole)
    rows += [{"method": m, "hidden": False} | _rated(ratings, *how) for m, how in unhidden.items()]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"words": "Int64", "pairs": "Int64"})
