"""Fit the unknown-word model, and save it with the earlier steps' results."""

import numpy as np
import pandas as pd
from common import Job, run

from affixvec.analogy.ranker import Ranker
from affixvec.core.vectors import Vectors
from affixvec.model import Model
from affixvec.morphology.lexicon import Lexicon
from affixvec.unknown.estimator import UnknownWords


def main(job: Job) -> None:
    vectors = Vectors.load(job.input.vectors)
    rules, operators = pd.read_parquet(job.input.rules), np.load(job.input.operators, mmap_mode="r")
    ranker = Ranker.load(job.input.ranker, Lexicon.load(job.input.lexicon))
    unknown = UnknownWords.fit(vectors, ranker.families)
    Model(vectors, rules, operators, ranker.families, ranker, unknown, **job.settings).save(
        job.output.model
    )


run(main)
