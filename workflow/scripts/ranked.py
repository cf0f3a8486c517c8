"""Answer the questions by the method `affixvec`."""

import pandas as pd
from common import Job, run

from affixvec.analogy.ranker import Ranker
from affixvec.core.vectors import Vectors
from affixvec.morphology.lexicon import Lexicon


def main(job: Job) -> None:
    questions = pd.read_parquet(job.input.questions, columns=["a", "b", "c"])
    ranker = Ranker.load(job.input.ranker, Lexicon.load(job.input.lexicon))
    ranker.solve(Vectors.load(job.input.vectors), questions).to_parquet(job.output.ranked)


run(main)
