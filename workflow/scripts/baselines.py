"""Answer with the methods that learn nothing, and note which questions are covered."""

import pandas as pd
from common import Job, run

from affixvec.analogy.baselines import solve_baselines
from affixvec.core.vectors import Vectors
from affixvec.evaluation.coverage import check_coverage, cover


def main(job: Job) -> None:
    questions, vectors = pd.read_parquet(job.input.questions), Vectors.load(job.input.vectors)
    coverage = cover(questions, vectors)
    check_coverage(coverage, questions, vectors, job.settings["names"])
    coverage.assign(**solve_baselines(vectors, questions)).to_parquet(job.output.baselines)


run(main)
