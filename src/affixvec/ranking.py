"""The method `affixvec`: one ranking of each shortlist, by a weighted sum of its evidence."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import expit

from affixvec.baselines import solve_baselines
from affixvec.choice import OPTIONS, find_families
from affixvec.evidence import Question, shortlist
from affixvec.families import Families
from affixvec.grouping import NO_FAMILY
from affixvec.lexicon import Lexicon, without
from affixvec.parallel import one_blas_thread, progress, spans
from affixvec.rules import WordPairs
from affixvec.vectors import Vectors
from affixvec.weights import VARIANTS, learn_weights
from affixvec.words import fold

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
    def fit(cls, lexicon: Lexicon, related: pd.DataFrame, exclude_pairs: WordPairs = ()) -> Self:
        with one_blas_thread():
            families = find_families(lexicon, without(related, lexicon, exclude_pairs))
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
        answers = [Answer()] * len(questions)
        reached = np.full(len(questions), -np.inf)
        pending = np.arange(len(questions))
        with one_blas_thread():
            # Where the likeliest family has no convincing answer, the next ones get their turn.
            for rank in range(OPTIONS):
                found, scores, sure = self._rank(
                    vectors, [questions[i] for i in pending], variant, rank
                )
                for i, answer, score in zip(pending, found, scores, strict=True):
                    if rank == 0 or score > reached[i]:
                        answers[i], reached[i] = answer, score
                if not len(pending := pending[~sure & np.isfinite(scores)]):
                    break
        # An example that fits no family is not morphology, or none that the vectors show.
        unfit = np.flatnonzero(np.isinf(reached))
        if len(unfit) and "vectors" in VARIANTS[variant]:
            plain = pd.DataFrame([questions[i] for i in unfit], columns=list("abc"))
            for i, word in zip(
                unfit, solve_baselines(vectors, plain, ["cosmul"])["cosmul"], strict=True
            ):
                answers[i] = Answer(word, fallback=True) if word else answers[i]
        return answers

    def _rank(
        self, vectors: Vectors, questions: list[Question], variant: str, rank: int
    ) -> tuple[list[Answer], np.ndarray, np.ndarray]:
        """Each question's best answer under one family, its score, and whether it convinces."""
        lists, prior, fit = shortlist(self.families, vectors, questions, VARIANTS[variant], rank)
        blind = self.weights["spelling+counts" if variant == "everything" else variant]
        weights = self.weights[variant]
        if variant == "everything":  # the worse the example fits its family, the more it counts
            doubt = expit(fit @ self.weights["doubt"][:-1] + self.weights["doubt"][-1])
            doubt *= lists["like_example"].any(axis=1) & fit[:, 0].astype(bool)
            weights = weights + doubt[:, None] * (self.weights["wrong"] - weights)
        weights = np.where(lists.has_vectors[:, None], weights, blind)
        scores = np.where(lists.words != "", np.vecdot(lists.features, weights[:, None]), -np.inf)
        unchanged = scores[:, 0].copy()
        # Only vectors can show that a word is its own answer, short of an example that says so.
        echo = np.array([fold(a) == fold(b) for a, b, _ in questions])
        scores[~lists.has_vectors & ~echo, 0] = -np.inf
        best = np.arange(len(scores)), scores.argmax(axis=1)
        answers = []
        for word, f, score, known, forward in zip(
            lists.words[best],
            lists.family,
            scores[best],
            lists["has_vector"][best],
            lists["forward"][best],
            strict=True,
        ):
            family = self.families[f] if f != NO_FAMILY else None
            cosine = forward + family.operator.quality if family and known else np.nan
            answers.append(
                Answer(word, family and family.name, cosine) if np.isfinite(score) else Answer()
            )
        total = np.maximum(scores[best], -1e6) + prior
        return answers, total, (scores[best] - unchanged >= _CONVINCING) & ~echo

    def save(self, folder: Path) -> None:
        self.families.save(folder)
        weights = {name: values.tolist() for name, values in self.weights.items()}
        (folder / "weights.json").write_text(json.dumps(weights))

    @classmethod
    def load(cls, folder: Path, lexicon: Lexicon) -> Self:
        saved = json.loads((folder / "weights.json").read_text())
        weights = {name: np.array(values) for name, values in saved.items()}
        return cls(Families.load(folder, lexicon), weights)
