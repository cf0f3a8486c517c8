"""Answer the questions by the method `affixvec`."""

import pandas as pd
from common import Job, run

from affixvec.lexicon import Lexicon
from affixvec.ranking import Ranker
from affixvec.vectors import Vectors


def main(job: Job) -> None:
    questions = pd.read_parquet(job.input.questions, columns=["a", "b", "c"])
    ranker = Ranker.load(job.input.ranker, Lexicon.load(job.input.lexicon))
    ranker.solve(Vectors.load(job.input.vectors), questions).to_parquet(job.output.ranked)


run(main)
