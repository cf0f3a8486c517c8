"""Put each embedding's table under one another."""

import pandas as pd
from common import Job, run

from affixvec.formats.spreadsheet import write_csv


def main(job: Job) -> None:
    tables = map(pd.read_parquet, job.input.tables)
    table = pd.concat(tables, keys=job.settings["embeddings"], names=["embedding"])
    write_csv(table.reset_index("embedding"), job.output.table)


run(main)
