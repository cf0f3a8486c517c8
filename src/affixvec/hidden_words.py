"""Measure vectors for unknown words: hide the rare words, fit on the rest, and estimate them."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from affixvec.arrays import unit
from affixvec.counts import Counts
from affixvec.errors import InputError, note
from affixvec.letters import Letters
from affixvec.model import Model, fit
from affixvec.ngrams import NgramModel
from affixvec.parallel import one_blas_thread
from affixvec.rules import as_rules
from affixvec.search import nearest
from affixvec.tasks import spearman
from affixvec.vectors import Vectors
from affixvec.words import fold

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
    rules = list(enumerate(as_rules(model.paper_rules)))
    undo = [
        (number, rule._replace(source=rule.target, target=rule.source)) for number, rule in rules
    ]

    def chains(word: str, depth: int) -> Iterator[tuple[str, list[int]]]:
        for number, rule in undo:
            if (base := rule.apply(word)) and len(base) > 2:
                if depth == 1:
                    yield base, [number]
                elif rule.source:
                    yield from ((first, [*steps, number]) for first, steps in chains(base, 1))

    rows = _mean(model, words)
    for row, word in zip(rows, map(fold, words), strict=True):
        for depth in (1, 2):
            found = list(chains(word, depth))
            bases = known(Letters([base for base, _ in found]).hashes())
            if (bases >= 0).any():
                first = (bases >= 0).argmax()
                row[:] = vectors.unit(vectors.entries[bases[first]])
                for number in [] if copy else found[first][1]:
                    row[:] = unit(row @ model.operators[number])
                break
    return rows


def _mean(model: Model, words: list[str]) -> np.ndarray:
    return np.tile(model.unknown.reader.centre, (len(words), 1))


def _by_ngrams(model: Model) -> Guess:
    """On their own, n-grams do best with a weaker ridge than they have in the model."""
    lexicon, centre = model.ranker.families.lexicon, model.unknown.reader.centre
    ngrams = NgramModel.fit(lexicon.words, lexicon.vectors.unit(slice(None)) - centre, 1.0)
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
