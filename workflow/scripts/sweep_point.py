"""The paper's predictions under one combination of thresholds."""

import pandas as pd
import pyarrow.parquet as pq
from common import Job, run

from affixvec.core.vectors import Vectors
from affixvec.paper.operators import fit_operators
from affixvec.paper.predictions import predict
from affixvec.paper.rules import find_rules, hidden_pairs


def main(job: Job) -> None:
    vectors, candidates = Vectors.load(job.input.vectors), pq.read_table(job.input.candidates)
    hidden = hidden_pairs(job.input.held_out)
    rules, pairs = find_rules(candidates, vectors, exclude_pairs=hidden, **job.settings)
    questions = pd.read_parquet(job.input.questions, columns=["a", "b", "c"])
    predict(questions, vectors, rules, fit_operators(pairs, vectors)).to_parquet(
        job.output.predictions
    )


run(main)
