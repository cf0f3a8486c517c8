"""Pair the frequent words that share a stem."""

import pyarrow.parquet as pq
from common import Job, run

from affixvec.core.counts import Counts
from affixvec.paper.candidates import find_candidates


def main(job: Job) -> None:
    counts, affixes = Counts.load(job.input.counts), pq.read_table(job.input.affixes)
    candidates = find_candidates(counts, affixes, **job.settings)
    pq.write_table(
        candidates, job.output.candidates, row_group_size=1 << 26, dictionary_pagesize_limit=1 << 28
    )


run(main)
