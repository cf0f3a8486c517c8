"""How much of the method `affixvec`'s score comes from vectors, spelling and the word list."""

import pandas as pd

from affixvec.answers import judge
from affixvec.coverage import cover
from affixvec.ranking import Ranker
from affixvec.scores import score_sections
from affixvec.vectors import Vectors
from affixvec.weights import VARIANTS


def ablate(ranker: Ranker, vectors: Vectors, questions: pd.DataFrame) -> pd.DataFrame:
    """A row per variant, indexed by `evidence`, with accuracy and its 95% interval."""
    asked = questions[["a", "b", "c"]]
    runs = {(variant, ""): ranker.solve(vectors, asked, variant) for variant in VARIANTS}
    judged = judge(cover(questions, vectors), runs).assign(embedding="")
    table = score_sections(judged, questions.assign(section=None))
    return table.set_index(table["method"].rename("evidence")).loc[:, "questions":]
