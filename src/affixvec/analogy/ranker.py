"""The method `affixvec`: one ranking of each shortlist, by a weighted sum of its evidence."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from affixvec.analogy.baselines import solve_baselines
from affixvec.analogy.features import Question, Shortlists, shortlist
from affixvec.analogy.training import VARIANTS, learn_weights
from affixvec.core.arrays import spans
from affixvec.core.threads import one_blas_thread, progress
from affixvec.core.vectors import Vectors
from affixvec.core.words import fold
from affixvec.morphology.families import Families
from affixvec.morphology.grouping import NO_FAMILY
from affixvec.morphology.lexicon import Lexicon, related_pairs
from affixvec.morphology.membership import OPTIONS, find_families
from affixvec.paper.rules import WordPairs

_CONVINCING = 3.0  # an answer's lead over c itself


class Answer(NamedTuple):
    answer: str | None = None
    rule: str | None = None
    cosine: float = np.nan
    fallback: bool = False


@dataclass
class Ranker:
    families: Families
    weights: dict[str, np.ndarray]  # per variant, over FEATURES

    @classmethod
    def fit(cls, lexicon: Lexicon, exclude_pairs: WordPairs = ()) -> Self:
        with one_blas_thread():
            families = find_families(lexicon, related_pairs(lexicon, exclude_pairs))
            return cls(families, learn_weights(families))

    def solve(
        self, vectors: Vectors, questions: pd.DataFrame, variant: str = "everything"
    ) -> pd.DataFrame:
        """Columns answer, rule (the family's main one), cosine (to its operator) and fallback."""
        asked = list(zip(*(questions[name].tolist() for name in "abc"), strict=True))
        batches = progress("Ranking", spans(len(asked), 50_000))
        rows = [row for span in batches for row in self.answer(vectors, asked[span], variant)]
        table = pd.DataFrame(rows, columns=Answer._fields)
        return table.astype({"answer": str, "rule": str, "cosine": float, "fallback": bool})

    def answer(
        self, vectors: Vectors, questions: list[Question], variant: str = "everything"
    ) -> list[Answer]:
        with one_blas_thread():
            answers, reached, sure = self._rank(vectors, questions, variant, 0)
            # Where the likeliest family has no convincing answer, the next ones get their turn.
            pending = np.flatnonzero(~sure & np.isfinite(reached))
            for rank in range(1, OPTIONS):
                if not len(pending):
                    break
                asked = [questions[i] for i in pending]
                found, scores, settled = self._rank(vectors, asked, variant, rank)
                for i, answer, score in zip(pending, found, scores, strict=True):
                    if score > reached[i]:
                        answers[i], reached[i] = answer, score
                pending = pending[~settled & np.isfinite(scores)]
        # An example that fits no family is not morphology, unless copying it gives a real word.
        unfit = np.flatnonzero(~sure & np.isinf(reached))
        if len(unfit) and "vectors" in VARIANTS[variant]:
            plain = pd.DataFrame([questions[i] for i in unfit], columns=list("abc"))
            words = solve_baselines(vectors, plain, ["cosmul"])["cosmul"]
            for i, word in zip(unfit, words, strict=True):
                answers[i] = Answer(word, fallback=True) if word else answers[i]
        return answers

    def _rank(
        self, vectors: Vectors, questions: list[Question], variant: str, rank: int
    ) -> tuple[list[Answer], np.ndarray, np.ndarray]:
        """Each question's best answer under one family, its score, and whether it convinces."""
        lists, prior, fit = shortlist(self.families, vectors, questions, VARIANTS[variant], rank)
        scores = np.vecdot(lists.features, self._weights(lists, fit, variant)[:, None])
        scores[lists.words == ""] = -np.inf
        unchanged = scores[:, 0].copy()
        # Only vectors can show that a word is its own answer, short of an example that says so.
        echo = np.array([fold(a) == fold(b) for a, b, _ in questions])
        scores[~lists.has_vectors & ~echo, 0] = -np.inf
        best = np.arange(len(scores)), scores.argmax(axis=1)
        words = np.where(np.isfinite(scores[best]), lists.words[best], "")
        forward = np.where(lists["has_vector"][best], lists["forward"][best], np.nan)
        answers = list(map(self._described, words, lists.family.tolist(), forward.tolist()))
        convincing = (scores[best] - unchanged >= _CONVINCING) & ~echo
        real = (lists["like_example"][best] > 0) & (lists["listed"][best] > 0)
        sure = np.where(lists.family == NO_FAMILY, real, convincing)
        return answers, np.maximum(scores[best], -1e6) + prior, sure

    def _weights(self, lists: Shortlists, fit: np.ndarray, variant: str) -> np.ndarray:
        """A row per question. The worse an example fits its family, the more it counts itself."""
        weights = self.weights[variant]
        if variant != "everything":
            return weights[None]
        doubt = 1 / (1 + np.exp(-fit @ self.weights["doubt"][:-1] - self.weights["doubt"][-1]))
        doubt *= lists["like_example"].any(axis=1) & (fit[:, 0] != 0)
        blended = weights + doubt[:, None] * (self.weights["wrong"] - weights)
        return np.where(lists.has_vectors[:, None], blended, self.weights["spelling+counts"])

    def _described(self, word: str, number: int, forward: float) -> Answer:
        if number == NO_FAMILY or not word:
            return Answer(word or None)
        family = self.families[number]
        cosine = forward if math.isnan(forward) else forward + family.operator.quality
        return Answer(word, family.name, cosine)

    def save(self, folder: Path) -> None:
        self.families.save(folder)
        weights = {name: values.tolist() for name, values in self.weights.items()}
        (folder / "weights.json").write_text(json.dumps(weights))

    @classmethod
    def load(cls, folder: Path, lexicon: Lexicon) -> Self:
        saved = json.loads((folder / "weights.json").read_text())
        weights = {name: np.array(values) for name, values in saved.items()}
        return cls(Families.load(folder, lexicon), weights)
