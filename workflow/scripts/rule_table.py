"""List the paper's rules and the families' rules."""

import pandas as pd
from common import Job, run

from affixvec.core.vectors import Vectors
from affixvec.morphology.families import rule_table
from affixvec.morphology.storage import load_lexicon


def main(job: Job) -> None:
    lexicon = load_lexicon(job.input.lexicon, Vectors.load(job.input.vectors))
    rule_table(pd.read_parquet(job.input.rules), lexicon.families, lexicon.vectors).to_parquet(
        job.output.rules
    )


run(main)
