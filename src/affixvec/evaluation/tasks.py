"""Small evaluators for any embedding, dense or sparse. Each gives a score and its coverage.

Items with a word that has no vector are left out of correlations and clusterings, and are wrong
in multiple choice.
"""

import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from affixvec.analogy.baselines import formula_of
from affixvec.core.vectors import Vectors

_TYPICAL = 20


class Result(NamedTuple):
    method: str
    score: float
    coverage: float


def spearman(x: Any, y: Any) -> float:
    from scipy.stats import ConstantInputWarning, spearmanr

    with warnings.catch_warnings(action="ignore", category=ConstantInputWarning):
        return float(spearmanr(x, y).statistic) if len(x) > 1 else np.nan


def _pairs(vectors: Vectors, ratings: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    return vectors.find(ratings["a"].tolist()), vectors.find(ratings["b"].tolist())


def similarity(vectors: Vectors, ratings: pd.DataFrame) -> Result:
    a, b = _pairs(vectors, ratings)
    known = (a >= 0) & (b >= 0)
    rho = spearman(vectors.cosines(a[known], b[known]), ratings["rating"][known])
    return Result("spearman", rho, known.mean())


def categories(vectors: Vectors, words: pd.DataFrame) -> Result:
    """Purity of k-means, with as many clusters as there are categories, on the unit vectors."""
    from sklearn.cluster import KMeans

    entries = vectors.find(words["word"].tolist())
    known = entries >= 0
    if not known.any():
        return Result("purity", np.nan, 0)
    rows, truth = vectors.unit(entries[known]), words["category"].to_numpy()[known]
    if not vectors.dense:  # the same distances, in no more dimensions than there are words
        rows = rows.astype(float)
        rows = np.linalg.cholesky((rows @ rows.T).toarray() + 1e-9 * np.eye(len(truth)))
    clusters = KMeans(len(set(truth)), n_init=10, random_state=0).fit_predict(rows)
    return Result(
        "purity", pd.crosstab(clusters, truth).max(axis=1).sum() / len(truth), known.mean()
    )


def synonyms(vectors: Vectors, questions: pd.DataFrame) -> Result:
    """The first choice is the right one, and must be strictly the nearest."""
    choices = np.array([vectors.find(list(row)) for row in questions["choices"]])
    word = vectors.find(questions["word"].tolist())[:, None].repeat(choices.shape[1], axis=1)
    known = (word >= 0) & (choices >= 0)
    cosines = np.full(choices.shape, -np.inf)
    cosines[known] = vectors.cosines(word[known], choices[known])
    right = cosines[:, 0] > cosines[:, 1:].max(axis=1)
    return Result("accuracy", right.mean(), known.all(axis=1).mean())


def preferences(vectors: Vectors, ratings: pd.DataFrame) -> Result:
    """Correlate ratings of (verb, noun) with the noun's cosine to the verb's typical nouns.

    Typical are the 20 other nouns of the file that are nearest to the verb. Without a tagger,
    the file is all that tells which words are nouns.
    """
    verb, noun = _pairs(vectors, ratings)
    rows = np.flatnonzero((verb >= 0) & (noun >= 0))
    nouns, which = np.unique(noun[rows], return_inverse=True)
    units = vectors.unit(nouns)
    gram = units @ units.T if vectors.dense else (units @ units.T).toarray()
    cosines = []
    for row, own in zip(rows, which, strict=True):
        strength = vectors.cosines(np.full(len(nouns), verb[row]), nouns)
        typical = [i for i in np.argsort(-strength, kind="stable") if i != own][:_TYPICAL]
        cosines.append(
            gram[own, typical].sum() / np.sqrt(gram[np.ix_(typical, typical)].sum() + 1e-12)
        )
    return Result(
        "spearman", spearman(cosines, ratings["rating"].iloc[rows]), len(rows) / len(ratings)
    )


def relations(vectors: Vectors, pairs: pd.DataFrame, method: str) -> Result:
    """Per relation, correlate the ratings of its pairs with their mean score against its examples.

    The score of c : d against the example a : b is the method's own for d as the answer.
    """
    a, b = _pairs(vectors, pairs)
    usable, rated = pairs.assign(a=a, b=b)[(a >= 0) & (b >= 0)], pairs["rating"].notna()
    examples = usable.loc[~rated, ["relation", "a", "b"]]
    asked = usable[usable["rating"].notna()].set_axis(["relation", "c", "d", "rating"], axis=1)
    asked = asked.reset_index(names="pair").merge(examples)
    abc, d = asked[["a", "b", "c"]].to_numpy(), asked["d"].to_numpy()
    xa, xb, xc = (vectors.cosines(column, d)[:, None] for column in abc.T)
    scores = formula_of(method, vectors, abc)(xa, xb, xc, np.arange(len(d)))[:, 0]
    if method == "pairdirection":  # here the examples differ, so the length of b - a matters
        scores /= np.sqrt(np.maximum(2 - 2 * vectors.cosines(*abc.T[:2]), 1e-6))
    means = asked.assign(score=scores).groupby(["relation", "pair"])[["score", "rating"]].mean()
    rho = [spearman(own["score"], own["rating"]) for _, own in means.groupby("relation")]
    return Result(method, pd.Series(rho, dtype=float).mean(), len(means) / rated.sum())
