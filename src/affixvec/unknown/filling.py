"""Rows for lists of words, known or not: in memory, or as a larger embedding."""

import numpy as np

from affixvec.core.arrays import lengths, unit
from affixvec.core.counts import Counts
from affixvec.core.threads import in_batches
from affixvec.core.vectors import Vectors
from affixvec.errors import InputError, examples, note, warn
from affixvec.unknown.estimator import UnknownWords


def check_confidence(min_confidence: float) -> None:
    if not 0 <= min_confidence <= 1:
        raise InputError(f"min_confidence must be from 0 to 1, not {min_confidence}")


def filled(
    unknown: UnknownWords, words: list[str], rare: np.ndarray | bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """A row and a confidence per word. Known words keep their vectors, unless they are `rare`."""
    vectors = unknown.lexicon.vectors
    entries, confidence = vectors.find(words), np.ones(len(words))
    rows = np.empty((len(words), vectors.dimensions), np.float32)
    rows[entries >= 0] = vectors.table[entries[entries >= 0]]

    def fill(at: np.ndarray) -> None:
        estimate, new = (
            unknown.estimate([words[i] for i in at.tolist()], entries[at]),
            entries[at] < 0,
        )
        if not new.all():
            rows[at[~new]] = _moved(
                rows[at[~new]],
                estimate.vectors[~new],
                estimate.confidence[~new],
                unknown.fitted.centre,
            )
        rows[at[new]] = (estimate.vectors * estimate.lengths[:, None])[new]
        confidence[at[new]] = estimate.confidence[new]

    in_batches("Estimating", fill, np.flatnonzero((entries < 0) | rare))
    return rows, confidence


def _moved(
    own: np.ndarray, estimates: np.ndarray, confidence: np.ndarray, centre: np.ndarray
) -> np.ndarray:
    """Known vectors, turned toward their estimates as far as those are sure and agree with them.

    An estimate that contradicts the vector rests on a wrong analysis, as "new" for "newt".
    """
    agreement = np.vecdot(unit(unit(own) - centre), unit(estimates - centre))
    share = np.minimum(confidence, agreement).clip(0)[:, None]
    return np.where(share > 0, lengths(own)[:, None] * unit(unit(own) + share * estimates), own)


def expanded(
    unknown: UnknownWords,
    counts: Counts,
    asked: list[str],
    reestimate_below: float,
    min_confidence: float,
    only: bool,
) -> Vectors:
    """The embedding and then the words that it lacks, or `only` the words asked for."""
    check_confidence(min_confidence)
    old, asked = unknown.lexicon.vectors, [word for word in dict.fromkeys(asked) if word]
    if not only:
        asked = [
            w
            for w, i in zip(asked, old.index.find(asked), strict=True)
            if i < 0 or old.words[i] != w
        ]
    kept = 0 if only else len(old)
    words, entries = (
        old.words[:kept] + asked,
        np.concatenate([old.entries[:kept], np.full(len(asked), -1)]),
    )
    rare = counts.is_rare(words, reestimate_below)
    changed = np.flatnonzero((entries < 0) | rare)
    rows, confidence = filled(unknown, [words[i] for i in changed], rare[changed])
    if len(unsure := changed[confidence < min_confidence]):
        shown = examples([words[i] for i in unsure[:6]])
        note(f"left out {len(unsure):,} word(s) with a confidence under {min_confidence}: {shown}")
    elif len(blank := changed[confidence == 0]):
        shown = examples([words[i] for i in blank[:6]])
        warn(f"{len(blank):,} word(s) offer no usable evidence, and get the mean vector: {shown}")
    table, norms = (old.table[:0], old.norms[:0]) if only else (old.table, old.norms)
    sure = confidence >= min_confidence
    entries[changed[sure]] = len(norms) + np.arange(sure.sum())
    left = np.delete(np.arange(len(words)), unsure).tolist()
    return Vectors(
        [words[i] for i in left],
        entries[left],
        np.vstack([table, rows[sure]]),
        np.concatenate([norms, lengths(rows[sure])]),
    )
