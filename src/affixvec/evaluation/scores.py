"""Accuracy overall, per part of speech and per section. An unanswered question is wrong."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from affixvec.core.words import fold
from affixvec.evaluation.answers import KEY

# Sections by part of speech: MSR's tags, or section names that say so. For reports only.
_PARTS = {
    part: rf"^{tag}|(?i:(?:^|[^a-z]){name})"
    for part, tag, name in (
        ("adjectives", "JJ", "adj"),
        ("nouns", "NN", "noun"),
        ("verbs", "VB", "verb"),
    )
}
_RESAMPLES = 1000


def tally(correct: np.ndarray, covered: np.ndarray) -> dict[str, float]:
    return {
        "questions": len(correct),
        "covered": covered.sum(),
        "correct": correct.sum(),
        "accuracy": _mean(correct),
        "accuracy_covered": _mean(correct[covered]),
    }


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else np.nan


def by_run(answers: pd.DataFrame) -> Iterator[tuple[dict[str, str], np.ndarray, np.ndarray]]:
    """Each run's name, and its `correct` and `covered` in the order of the questions."""
    for key, run in answers.groupby(KEY, sort=False):
        yield dict(zip(KEY, key, strict=True)), run["correct"].to_numpy(), run["covered"].to_numpy()


def score(answers: pd.DataFrame, questions: pd.DataFrame) -> pd.DataFrame:
    """A row per embedding, method and protocol."""
    sections = questions["section"].fillna("").astype(str)
    parts = {part: sections.str.contains(pattern).to_numpy() for part, pattern in _PARTS.items()}
    return pd.DataFrame(
        key | tally(correct, covered) | {part: _mean(correct[rows]) for part, rows in parts.items()}
        for key, correct, covered in by_run(answers)
    )


def score_sections(answers: pd.DataFrame, questions: pd.DataFrame) -> pd.DataFrame:
    """A row per run and section, after one for section "(all)", each with its 95% interval."""
    sections = questions.groupby("section", sort=False).indices
    runs = list(by_run(answers))
    correct = np.array([run[1] for run in runs])
    pairs = _word_pairs(questions)
    rows = []
    for section, among in {"(all)": np.arange(len(questions)), **sections}.items():
        bounds = interval(correct[:, among], pairs[among])
        for number, ((key, right, covered), (low, high)) in enumerate(
            zip(runs, bounds, strict=True)
        ):
            counts = tally(right[among], covered[among])
            rows.append((number, key | {"section": section} | counts | {"low": low, "high": high}))
    return pd.DataFrame(row for _, row in sorted(rows, key=lambda numbered: numbered[0]))


def _word_pairs(questions: pd.DataFrame) -> np.ndarray:
    asked = zip(questions["c"].tolist(), questions["answers"].tolist(), strict=True)
    return pd.factorize(
        np.array([" ".join(sorted([fold(c), fold(d[0])])) for c, d in asked], object)
    )[0]


def interval(correct: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """95% bootstrap intervals for runs × questions.

    Questions that ask for the same word pair fail together, so whole pairs are resampled.
    """
    distinct, pair = np.unique(pairs, return_inverse=True)
    sums = np.array([np.bincount(pair, run) for run in [*correct, np.ones(len(pair))]])
    random = np.random.default_rng(0)
    draws = (random.integers(len(distinct), size=len(distinct)) for _ in range(_RESAMPLES))
    totals = np.array([sums @ np.bincount(drawn, minlength=len(distinct)) for drawn in draws])
    return np.quantile(totals[:, :-1] / totals[:, -1:], [0.025, 0.975], axis=0).T
