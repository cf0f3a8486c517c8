"""Answer the questions by the method `affixvec`."""

import pandas as pd
from common import Job, run

from affixvec.analogy.ranker import WEIGHTS, Ranker
from affixvec.core.vectors import Vectors
from affixvec.morphology.storage import load_lexicon


def main(job: Job) -> None:
    lexicon = load_lexicon(job.input.lexicon, Vectors.load(job.input.vectors))
    questions = pd.read_parquet(job.input.questions, columns=["a", "b", "c"])
    Ranker(lexicon, WEIGHTS).solve(questions).to_parquet(job.output.ranked)


run(main)
