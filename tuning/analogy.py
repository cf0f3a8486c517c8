"""Fit the ranker's weights on questions from the development sets and from the lexicon itself."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from fitting import Labelled, fit_weights, leave_one_out
from morphology import Fitted

from affixvec.analogy.ranker import VARIANTS, evidence
from affixvec.core.counts import Counts
from affixvec.core.words import fold
from affixvec.formats.inflections import draw_questions, paradigms_of
from affixvec.formats.tables import read_lines, split_lines
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.pairs import pair_keys
from affixvec.morphology.paradigms import Links
from affixvec.paper.rules import pairs_of

_UNCHANGED = 0.02  # share of the questions that have c as their answer, for each of two reasons
_GAP = 3.5  # set by hand: the development sets have too few words such as put and sheep


def from_table(path: Path, counts: Counts) -> pd.DataFrame:
    """Most with common forms, and some with forms too rare to be listed."""
    rows = split_lines(read_lines(path), "\t", path)
    common = paradigms_of(rows, lambda forms: counts.frequency(forms) >= 100)
    frequent = paradigms_of(rows, lambda forms: counts.frequency(forms) >= 5000)
    draws = (common, 2400), (frequent, 1200), (paradigms_of(rows, None), 450)
    questions = pd.concat(draw_questions(some, n, 1, _UNCHANGED) for some, n in draws)
    # A word that is in the wanted slot already stays as it is.
    done = questions.sample(frac=_UNCHANGED / 2, random_state=0)
    return pd.concat([questions, done.assign(c=done["answers"].str[0])])


def from_families(lexicon: Lexicon, number: int = 700) -> pd.DataFrame:
    """Two pairs of one rule that is no inflection. Only English has a labelled set of those."""
    pairs, words = lexicon.families.pairs, lexicon.listed.words
    rules = pairs["rule"].to_numpy()
    pairs = pairs[(lexicon.rules.inflection(rules) < 0.3) & (lexicon.rules.pairs(rules) > 100)]
    pairs = (
        pairs.sample(frac=1, random_state=0)
        .groupby("rule")
        .head(30)
        .sort_values("rule", kind="stable")
    )
    rows = pairs[["a", "b", "rule"]].to_numpy()
    both = np.hstack([rows[:-1], rows[1:]])[rows[:-1, 2] == rows[1:, 2]]
    both = np.random.default_rng(0).permutation(both)[:number]
    asked = [(words[a], words[b], words[c], [words[d]]) for a, b, _, c, d, _ in both]
    return pd.DataFrame(asked, columns=["a", "b", "c", "answers"])


def from_false_endings(lexicon: Lexicon, number: int = 50) -> pd.DataFrame:
    """A head that only seems to have an ending stays as it is: walked : walk :: need : need."""
    pairs, words, head = lexicon.families.pairs, lexicon.listed.words, lexicon.head
    pairs = pairs[head[pairs["b"]] == pairs["a"]].drop_duplicates("rule")
    pairs = pairs.iloc[np.argsort(-lexicon.rules.pairs(pairs["rule"].to_numpy()))[:10]]
    heads = [words[i] for i in np.flatnonzero(np.bincount(head)[:5000] > 2)]
    asked = [
        (words[b], words[a], c, [c])
        for a, b in pairs[["a", "b"]].to_numpy()
        if words[b].startswith(words[a])
        for c in heads
        if c.endswith(words[b].removeprefix(words[a]))
    ]
    questions = pd.DataFrame(asked, columns=["a", "b", "c", "answers"])
    return questions.sample(frac=1, random_state=0)[:number]


def without(questions: pd.DataFrame, hidden: set[tuple[str, str]]) -> pd.DataFrame:
    def allowed(a: str, b: str, c: str, answers: list[str]) -> bool:
        return not hidden & {(fold(x), fold(y)) for x, y in [(a, b), *((c, d) for d in answers)]}

    return questions[[allowed(*row) for row in questions[["a", "b", "c", "answers"]].to_numpy()]]


def _without_links(lexicon: Lexicon, questions: pd.DataFrame) -> Lexicon:
    """The ranker must also cope where the lexicon has missed a pair."""
    rows = lexicon.listed.find([fold(word) for pair in pairs_of(questions) for word in pair])
    kept = ~np.isin(pair_keys(*lexicon.links[:2]), pair_keys(rows[::2], rows[1::2]))
    return replace(lexicon, links=Links(*(column[kept] for column in lexicon.links)))


def labelled(lexicon: Lexicon, questions: pd.DataFrame, variant: str) -> Labelled:
    asked = list(questions[["a", "b", "c"]].itertuples(index=False, name=None))
    _, found, features = evidence(_without_links(lexicon, questions[::8]), asked, VARIANTS[variant])
    answers = [set(map(fold, words)) for words in questions["answers"]]
    words = list(map(fold, found.words))
    right = [
        words[w] in answers[q]
        for q, w in zip(found.question.tolist(), found.word.tolist(), strict=True)
    ]
    return Labelled(features, np.array(right), found.question)


def fit_ranker(
    lexicons: Mapping[str, Lexicon], questions: Mapping[str, pd.DataFrame], variants: list[str]
) -> Fitted:
    fitted: Fitted = {name: {} for name in [*lexicons, "all"]}
    for variant in variants:
        sets = {name: labelled(x, questions[name], variant) for name, x in lexicons.items()}
        # The other variants serve only the ablation, which is run with the shipped weights.
        found = (
            leave_one_out(sets, 1)
            if variant == "everything"
            else {"all": fit_weights([*sets.values()], 1)}
        )
        for name, weights in found.items():
            # Only English has questions on meaning, so all share that one weight.
            fixed = {"cosmul": found["all"]["cosmul"], "unchanged_in_gap": _GAP}
            fitted[name][variant] = weights | fixed
            if variant == "everything":
                fitted[name]["calibration"] = _calibration(
                    [s for n, s in sets.items() if n != name]
                )
    return fitted


def _calibration(sets: list[Labelled]) -> dict[str, float]:
    """How often the answer is not on the shortlist at all."""
    missed: dict[bool, list[bool]] = {False: [], True: []}
    for s in sets:
        by_meaning = np.bincount(s.group, s.features["cosmul"] != 0) > 0
        for kind in missed:
            missed[kind] += (np.bincount(s.group, s.right) == 0)[by_meaning == kind].tolist()
    return {
        "missed": round(float(np.mean(missed[False])), 3),
        "missed_by_meaning": round(float(np.mean(missed[True])), 3),
    }
