"""How much of the method `affixvec`'s score comes from vectors, spelling and the word list."""

import pandas as pd

from affixvec.analogy.ranker import Ranker
from affixvec.analogy.training import VARIANTS
from affixvec.core.vectors import Vectors
from affixvec.evaluation.answers import judge
from affixvec.evaluation.coverage import cover
from affixvec.evaluation.scores import score_sections


def ablate(ranker: Ranker, vectors: Vectors, questions: pd.DataFrame) -> pd.DataFrame:
    """A row per variant, indexed by `evidence`, with accuracy and its 95% interval."""
    asked = questions[["a", "b", "c"]]
    runs = {(variant, ""): ranker.solve(vectors, asked, variant) for variant in VARIANTS}
    judged = judge(cover(questions, vectors), runs).assign(embedding="")
    table = score_sections(judged, questions.assign(section=None))
    return table.set_index(table["method"].rename("evidence")).loc[:, "questions":]
