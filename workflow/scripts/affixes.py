"""Find candidate prefixes and suffixes in the tries of the counted words."""

import pyarrow.parquet as pq
from common import Job, run

from affixvec.core.counts import Counts
from affixvec.paper.tries import find_affixes


def main(job: Job) -> None:
    words = Counts.load(job.input.counts).table["word"]
    pq.write_table(find_affixes(words, **job.settings), job.output.affixes)


run(main)
