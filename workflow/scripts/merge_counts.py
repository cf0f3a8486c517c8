"""Add the counts of all shards up."""

import pyarrow.parquet as pq
from common import Job, run

from affixvec.corpus.tokens import merge_counts


def main(job: Job) -> None:
    merge_counts(map(pq.read_table, job.input.shards), "setting corpus").save(job.output.counts)


run(main)
