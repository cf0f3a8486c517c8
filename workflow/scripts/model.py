"""Fit the unknown-word estimator, and save it with the earlier steps' results."""

import pandas as pd
from common import Job, run

from affixvec.core.counts import Counts
from affixvec.core.vectors import Vectors
from affixvec.model import Model
from affixvec.morphology.storage import load_lexicon
from affixvec.paper.operators import Matrices


def main(job: Job) -> None:
    lexicon = load_lexicon(job.input.lexicon, Vectors.load(job.input.vectors))
    rules = pd.read_parquet(job.input.rules)
    operators = Matrices.of(pd.read_parquet(job.input.pairs), lexicon.vectors)
    counts = Counts.load(job.input.counts)
    Model.of(rules, operators, counts, lexicon, **job.settings).save(job.output.model)


run(main)
