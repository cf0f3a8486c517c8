"""Set all embeddings side by side."""

import pandas as pd
from common import Job, run

from affixvec.evaluation.comparison import agreement, analogy_results
from affixvec.formats.spreadsheet import write_csv


def main(job: Job) -> None:
    answers = dict(
        zip(job.settings["analogies"], map(pd.read_parquet, job.input.answers), strict=True)
    )
    tasks = zip(job.settings["embeddings"], map(pd.read_parquet, job.input.tasks), strict=True)
    tables = [analogy_results(answers), *(table.assign(embedding=name) for name, table in tasks)]
    write_csv(pd.concat(tables, ignore_index=True), job.output.scores)
    write_csv(agreement(answers), job.output.agreement)


run(main)
