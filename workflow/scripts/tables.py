"""Write the paper's five tables from our answers."""

from pathlib import Path

import pandas as pd
from common import Job, run

from affixvec.evaluation.paper_tables import paper_tables
from affixvec.formats.typeset import write_table


def main(job: Job) -> None:
    msr, examples = pd.read_parquet(job.input.msr), pd.read_parquet(job.input.examples)
    job.output.tables.mkdir()
    for name, (caption, table) in paper_tables(
        msr, examples, Path(job.settings["published"])
    ).items():
        write_table(table, caption, job.output.tables / name)


run(main)
