"""CosAdd, CosMul and PairDirection (Levy and Goldberg 2014) for a : b :: c : ?

A word's cosines are computed once, however many questions share it. Within a block of candidates,
no score can beat the one from the largest cos(x, b) - cos(x, a) and the largest cos(x, c), so most
questions skip most blocks.
"""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from affixvec.analogy.methods import methods_of
from affixvec.core.arrays import padded, spans
from affixvec.core.search import Best, Scorer, nearest, search
from affixvec.core.vectors import Vectors
from affixvec.core.words import fold, recase, tidy
from affixvec.morphology.edits import Edit, apply_each
from affixvec.paper.affix_rules import read_rule

EPSILON = 0.001
SPARSE_EPSILON = 0.01  # Levy's own: many rare words share no context with a
_ALL = tuple(methods_of("baselines"))
_BATCH = 20_000
_STEPS = 63  # per unit of cosine, so that the difference of two fits a byte

# (cos(x, a), cos(x, b), cos(x, c), the questions that their rows belong to) -> scores
Formula = Callable[[np.ndarray, np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def formula_of(
    method: str, vectors: Vectors, abc: np.ndarray, epsilon: float | None = None
) -> Formula:
    epsilon = epsilon or (EPSILON if vectors.dense else SPARSE_EPSILON)
    if method == "cosadd":
        return lambda xa, xb, xc, _: xb - xa + xc
    if method == "cosmul" and vectors.dense:  # (1 + cos) / 2 throughout, with the halves gathered
        return lambda xa, xb, xc, _: (xb + 1) * (xc + 1) / (2 * xa + (2 + 4 * epsilon))
    if method == "cosmul":  # explicit vectors have no negative cosines, and need no shift
        return lambda xa, xb, xc, _: xb * xc / (xa + epsilon)
    # cos(x - c, b - a), less the factor |b - a|, which is the same for every x
    a, b, c = abc.T
    at_c = (vectors.cosines(c, b) - vectors.cosines(c, a))[:, None]
    return lambda xa, xb, xc, rows: (xb - xa - at_c[rows]) / np.sqrt(np.maximum(2 - 2 * xc, 1e-6))


def _scorer(formulas: list[Formula], abc: np.ndarray) -> Scorer:
    """Asks all questions by each formula in turn. `abc` has their rows among the probes."""
    pairs, pair = np.unique(abc[:, :2], axis=0, return_inverse=True)
    (first, second), everyone = pairs.T.copy(), np.arange(len(abc))

    def score(cosines: np.ndarray, to_beat: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        # The bound is found in bytes, for speed, and widened by what rounding can lose.
        coarse = (cosines * _STEPS).astype(np.int8)
        gaps = coarse.take(second, axis=0) - coarse.take(first, axis=0)
        gap = gaps.max(axis=1).clip(0) + np.float32(2.01)
        least_a = cosines.min(axis=1)[abc[:, :1]]
        corner = least_a, least_a + gap[pair, None] / _STEPS, cosines.max(axis=1)[abc[:, 2:]]
        found, scores = [everyone[:0]], [cosines[:0]]
        for i, (formula, floor) in enumerate(
            zip(formulas, to_beat.reshape(-1, len(abc)), strict=True)
        ):
            # Below 0, PairDirection falls as cos(x, c) rises, so only 0 is a bound.
            hopeful = np.flatnonzero(formula(*corner, everyone)[:, 0].clip(0) > floor)
            for rows in (hopeful[span] for span in spans(len(hopeful), 256)):  # to stay in cache
                xa, xb, xc = cosines.take(abc[rows].T, axis=0)
                exact = formula(xa, xb, xc, rows)
                better = exact.max(axis=1) > floor[rows]
                found.append(rows[better] + i * len(abc))
                scores.append(exact[better])
        return np.concatenate(found), np.concatenate(scores)

    return score


def _head_start(
    vectors: Vectors, probes: np.ndarray, scorer: Scorer, exclude: np.ndarray, k: int
) -> Best:
    """A score to beat from the first block on: the kth best among the questions' own words.

    It is lowered a little, so that the search proper finds those words again.
    """
    own = Vectors([], np.arange(len(probes)), vectors.table[probes], vectors.norms[probes])
    banned = np.where(np.isin(exclude, probes), probes.searchsorted(exclude), -1)
    found, scores = search(own, own.unit(slice(None)), scorer, banned, Best.empty(len(exclude), k))
    least = scores[:, -1:].repeat(k, axis=1)
    return Best(np.full_like(found, -1), least - 1e-4 * (np.abs(least) + 1))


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
    methods: Sequence[str] = _ALL,
    epsilon: float | None = None,
) -> dict[str, list[str | None]]:
    """Per method, an answer for each question. All but `spelling` need its three words' vectors."""
    searched = [method for method in methods if method != "spelling"]
    best = _search(vectors, questions, searched, epsilon).entries
    found = {m: vectors.names(row[:, 0]) for m, row in zip(searched, best, strict=True)}
    if "spelling" in methods:
        found["spelling"] = by_spelling(questions)
    return found


def by_spelling(questions: pd.DataFrame) -> list[str | None]:
    """Change c as a changes into b, by the paper's reading of their rule."""
    a, b, c = (questions[name].tolist() for name in "abc")
    edits = [rule and Edit.of(rule) for rule in map(read_rule, a, b, strict=True)]
    changed = apply_each(edits, [fold(word) for word in c])
    return [word and recase(word, tidy(like)) for word, like in zip(changed, c, strict=True)]


def best_by_cosmul(vectors: Vectors, questions: list[tuple[str, str, str]], k: int) -> Best:
    table = pd.DataFrame(questions, columns=list("abc"), dtype=object)
    return Best(*(found[0] for found in _search(vectors, table, ["cosmul"], None, k)))


def _search(
    vectors: Vectors, questions: pd.DataFrame, methods: list[str], epsilon: float | None, k: int = 1
) -> Best:
    """Methods × questions × k."""
    entries, exclude = question_entries(vectors, questions)
    known = np.flatnonzero((entries >= 0).all(axis=1) & bool(methods))
    shape = (len(methods), len(entries), k)
    best = Best(np.full(shape, -1), np.zeros(shape, np.float32))
    for rows in (known[span] for span in spans(len(known), _BATCH)):
        probes, abc = np.unique(entries[rows], return_inverse=True)
        if methods == ["cosadd"] and vectors.dense and len(probes) > len(rows):
            # Where few words repeat, one query per question is cheaper than three words' cosines.
            a, b, c = map(vectors.unit, entries[rows].T)
            best.entries[0, rows], best.scores[0, rows] = nearest(
                vectors, b - a + c, exclude[rows], k
            )
            continue
        scorer = _scorer([formula_of(m, vectors, entries[rows], epsilon) for m in methods], abc)
        banned = np.tile(exclude[rows], (len(methods), 1))
        start = _head_start(vectors, probes, scorer, banned, k)
        for table, found in zip(
            best, search(vectors, vectors.unit(probes), scorer, banned, start), strict=True
        ):
            table[:, rows] = found.reshape(len(methods), -1, k)
    return best
