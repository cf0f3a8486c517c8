"""Apply each question's operator and search for the nearest word."""

import numpy as np
import pandas as pd
from common import Job, run

from affixvec.core.vectors import Vectors
from affixvec.paper.predictions import predict


def main(job: Job) -> None:
    questions = pd.read_parquet(job.input.questions, columns=["a", "b", "c"])
    rules, operators = pd.read_parquet(job.input.rules), np.load(job.input.operators, mmap_mode="r")
    predictions = predict(questions, Vectors.load(job.input.vectors), rules, operators)
    predictions.to_parquet(job.output.predictions)


run(main)
