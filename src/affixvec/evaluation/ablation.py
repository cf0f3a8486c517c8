"""How much of the method `affixvec`'s score comes from vectors, spelling and the word list."""

import pandas as pd

from affixvec.analogy.ranker import VARIANTS, Ranker
from affixvec.evaluation.answers import judge
from affixvec.evaluation.coverage import cover
from affixvec.evaluation.scores import score_sections


def ablate(ranker: Ranker, questions: pd.DataFrame) -> pd.DataFrame:
    """A row per variant, indexed by `evidence`, with accuracy and its 95% interval."""
    asked = questions[["a", "b", "c"]]
    runs = {(variant, ""): ranker.answers(asked, variant).to_frame() for variant in VARIANTS}
    judged = judge(cover(questions, ranker.lexicon.vectors), runs).assign(embedding="")
    table = score_sections(judged, questions.assign(section=None))
    return table.set_index(table["method"].rename("evidence")).loc[:, "questions":]
