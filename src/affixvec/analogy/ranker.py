"""The method `affixvec`: one ranking of each shortlist, by a weighted sum of its features."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from affixvec.analogy.examples import Examples, Question, read_examples
from affixvec.analogy.features import features_of
from affixvec.analogy.shortlist import SOURCES, Shortlist, shortlist
from affixvec.core.arrays import best_few, spans
from affixvec.core.threads import one_blas_thread, progress
from affixvec.core.words import fold, recase, same_case
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.scoring import Features, Weights, score, softmax

WEIGHTS: Weights = json.loads(Path(__file__).with_suffix(".json").read_bytes())
VARIANTS = {
    "vectors": ("vectors",),
    "spelling": ("spelling",),
    "spelling+counts": ("spelling", "counts"),
    "everything": SOURCES,
}
_BATCH = 4000


class Evidence(NamedTuple):
    examples: Examples
    found: Shortlist
    features: Features


def evidence(
    lexicon: Lexicon, questions: list[Question], sources: Collection[str] = SOURCES
) -> Evidence:
    examples = read_examples(lexicon, questions, "spelling" in sources)
    if "vectors" not in sources:
        examples = examples._replace(by_meaning=np.zeros(len(questions), bool))
    found = shortlist(lexicon, questions, examples, sources)
    return Evidence(examples, found, features_of(lexicon, examples, found, sources))


@dataclass(frozen=True)
class Ranker:
    lexicon: Lexicon
    weights: Weights  # per variant

    def candidates(
        self, questions: list[Question], top: int = 1, variant: str = "everything"
    ) -> pd.DataFrame:
        """The best few per `question`: answer, probability, family, and whether `by_meaning`."""
        tables = []
        with one_blas_thread():
            for span in progress("Ranking", spans(len(questions), _BATCH) or [slice(0, 0)]):
                examples, found, features = evidence(
                    self.lexicon, questions[span], VARIANTS[variant]
                )
                scores = score(features, self.weights[variant])
                # The probabilities leave room for an answer that is not on the shortlist.
                missed = (self.weights["calibration"][n] for n in ("missed_by_meaning", "missed"))
                p = (
                    softmax(found.question, scores)
                    * (1 - np.where(examples.by_meaning, *missed))[found.question]
                )
                best = best_few(found.question, scores, top)
                asked, by_meaning = found.question[best], examples.by_meaning[found.question[best]]
                rows = zip(
                    asked.tolist(), found.word[best].tolist(), by_meaning.tolist(), strict=True
                )
                answers = [
                    _cased(found.words[w], questions[span.start + i], how) for i, w, how in rows
                ]
                columns = {
                    "question": asked + span.start,
                    "answer": pd.Series(answers, dtype=str),
                    "probability": p[best],
                }
                table = pd.DataFrame(
                    columns | {"family": examples.family[asked], "by_meaning": by_meaning}
                )
                # c alone on the shortlist is no answer, if the example shows no change to apply.
                alone = np.bincount(found.question, minlength=len(examples.abc))[asked] == 1
                shown = (examples.family >= 0) | (examples.edit >= 0)
                tables.append(table[~alone | by_meaning | shown[asked]])
        return pd.concat(tables, ignore_index=True)

    def answers(self, questions: pd.DataFrame, variant: str = "everything") -> pd.Series:
        """Each question's best answer, or NaN."""
        best = self.candidates(_triples(questions), 1, variant)
        return best.set_index("question")["answer"].reindex(range(len(questions)))

    def solve(self, questions: pd.DataFrame) -> pd.DataFrame:
        """A row per question: answer, probability, the family's main rule, cosine and fallback."""
        asked = _triples(questions)
        best, families, vectors = (
            self.candidates(asked),
            self.lexicon.families,
            self.lexicon.vectors,
        )
        family = np.where(best["by_meaning"], -1, best["family"])
        names = np.array([*map(str, self.lexicon.rules.edits(families.main_rule)), None], object)
        c, d = (
            vectors.find([asked[i][2] for i in best["question"]]),
            vectors.find(best["answer"].tolist()),
        )
        cosine, known = (
            np.full(len(best), np.nan),
            np.flatnonzero((c >= 0) & (d >= 0) & (family >= 0)),
        )
        results = families.operators(family[known], vectors.unit(c[known]))
        cosine[known] = np.vecdot(results, vectors.unit(d[known]))
        best = best.assign(
            rule=pd.Series(names[family], dtype=str), cosine=cosine, fallback=best["by_meaning"]
        )
        table = best.set_index("question").reindex(range(len(asked)))
        return table[["answer", "probability", "rule", "cosine"]].assign(
            fallback=table["fallback"].eq(True)
        )


def _triples(questions: pd.DataFrame) -> list[Question]:
    return list(zip(*(questions[name].tolist() for name in "abc"), strict=True))


def _cased(word: str, question: Question, by_meaning: bool) -> str:
    """A form of c keeps c's case, unless the example changes it. Any other word follows b."""
    a, b, c = question
    if by_meaning:
        return recase(word, b) if word == fold(word) else word
    return (
        recase(word, b)
        if a[:1].isupper() != b[:1].isupper() == (not c[:1].isupper())
        else same_case(word, c)
    )
