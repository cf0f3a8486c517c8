"""CosAdd, CosMul and PairDirection (Levy and Goldberg 2014) for a : b :: c : ?

Each score has two parts: how a candidate x *relates* to the example pair (a, b), and its cosine to
c. Both are computed once however many questions share them. Every score rises with both parts,
so their maxima over a block bound it, and most questions skip most blocks.
"""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from affixvec.parallel import spans
from affixvec.search import Scorer, padded, search
from affixvec.vectors import Vectors

METHODS = ("cosadd", "cosmul", "pairdirection")
EPSILON = 0.001
_BATCH = 20_000

Relate = Callable[[np.ndarray, np.ndarray], np.ndarray]  # (cos(x, a), cos(x, b))
Combine = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]  # (relation, cos(x, c), rows)


def _formula(
    method: str, vectors: Vectors, abc: np.ndarray, epsilon: float
) -> tuple[Relate, Combine]:
    if method == "cosadd":
        return lambda xa, xb: xb - xa, lambda relation, xc, _: relation + xc
    if method == "cosmul" and vectors.dense:  # (1 + cos) / 2 throughout, with the halves gathered
        return (
            lambda xa, xb: (xb + 1) / (xa + (1 + 2 * epsilon)),
            lambda relation, xc, _: relation * (xc + 1) / 2,
        )
    if method == "cosmul":  # explicit vectors have no negative cosines, and need no shift
        return lambda xa, xb: xb / (xa + epsilon), lambda relation, xc, _: relation * xc
    # cos(x - c, b - a), less the factor |b - a|, which is the same for every x
    a, b, c = abc.T
    at_c = (vectors.cosines(c, b) - vectors.cosines(c, a))[:, None]
    return (
        lambda xa, xb: xb - xa,
        lambda relation, xc, rows: (relation - at_c[rows]) / np.sqrt(np.maximum(2 - 2 * xc, 1e-6)),
    )


def _scorer(relate: Relate, combine: Combine, abc: np.ndarray) -> Scorer:
    """`abc` holds each question's three rows among the probes."""
    pairs, pair = np.unique(abc[:, :2], axis=0, return_inverse=True)
    c, everyone = abc[:, 2], np.arange(len(abc))
    groups = [(a, b) for span in spans(len(pairs), 128) for a, b in [pairs[span].T]]

    def score(cosines: np.ndarray, to_beat: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        most = np.concatenate([relate(cosines[a], cosines[b]).max(axis=1) for a, b in groups])
        bound = combine(most[pair, None], cosines.max(axis=1)[c, None], everyone)[:, 0]
        rows = np.flatnonzero(np.maximum(bound, 0) > to_beat)  # below 0, a score may fall with xc
        xa, xb, xc = (cosines[column] for column in abc[rows].T)
        return rows, combine(relate(xa, xb), xc, rows)

    return score


def question_entries(vectors: Vectors, questions: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The entries of a, b and c (-1 if unknown), and all entries that spell them in any case."""
    codes, words = pd.factorize(
        np.column_stack([questions[name].to_numpy() for name in "abc"]).ravel()
    )
    codes = codes.reshape(-1, 3)
    variants = padded(vectors.variants(words))
    return vectors.find(words)[codes], variants[codes].reshape(len(codes), 3 * variants.shape[1])


def solve_baselines(
    vectors: Vectors,
    questions: pd.DataFrame,
    methods: Sequence[str] = METHODS,
    epsilon: float = EPSILON,
) -> dict[str, list[str | None]]:
    """Per method, an answer for each question whose three words have vectors."""
    entries, exclude = question_entries(vectors, questions)
    known = np.flatnonzero((entries >= 0).all(axis=1))
    answers = np.full((len(methods), len(entries)), -1)
    for rows in (known[span] for span in spans(len(known), _BATCH)):
        probes, abc = np.unique(entries[rows], return_inverse=True)
        scorers = [_scorer(*_formula(m, vectors, entries[rows], epsilon), abc) for m in methods]
        found = search(vectors, vectors.unit(probes), scorers, exclude[rows])
        answers[:, rows] = [best.entries[:, 0] for best in found]
    return {method: vectors.names(row) for method, row in zip(methods, answers, strict=True)}
