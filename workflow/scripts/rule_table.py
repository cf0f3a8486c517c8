"""List the paper's rules and the families' rules."""

import pandas as pd
from common import Job, run

from affixvec.morphology.families import Families, rule_table
from affixvec.morphology.lexicon import Lexicon


def main(job: Job) -> None:
    families = Families.load(job.input.ranker, Lexicon.load(job.input.lexicon))
    rule_table(pd.read_parquet(job.input.rules), families.table()).to_parquet(job.output.rules)


run(main)
