"""Answer with the methods that learn nothing, and note which questions are covered."""

import pandas as pd
from common import Job, run

from affixvec.baselines import solve_baselines
from affixvec.coverage import check_coverage, cover
from affixvec.spelling import by_spelling
from affixvec.vectors import Vectors


def main(job: Job) -> None:
    questions, vectors = pd.read_parquet(job.input.questions), Vectors.load(job.input.vectors)
    coverage = cover(questions, vectors)
    check_coverage(coverage, questions, vectors, job.settings["names"])
    asked = questions[["a", "b", "c"]]
    spelling = [by_spelling(*words) for words in asked.itertuples(index=False)]
    coverage.assign(**solve_baselines(vectors, asked), spelling=spelling).to_parquet(
        job.output.baselines
    )


run(main)
