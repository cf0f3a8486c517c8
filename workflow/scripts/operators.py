"""Fit one matrix per rule."""

import numpy as np
import pandas as pd
from common import Job, run

from affixvec.core.vectors import Vectors
from affixvec.paper.operators import fit_operators


def main(job: Job) -> None:
    pairs, vectors = pd.read_parquet(job.input.pairs), Vectors.load(job.input.vectors)
    np.save(job.output.operators, fit_operators(pairs, vectors))


run(main)
