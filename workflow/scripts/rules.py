"""Keep the similar pairs, and the rules that have enough of them."""

import pyarrow.parquet as pq
from common import Job, run

from affixvec.core.vectors import Vectors
from affixvec.paper.rules import find_rules, hidden_pairs


def main(job: Job) -> None:
    vectors, candidates = Vectors.load(job.input.vectors), pq.read_table(job.input.candidates)
    hidden = hidden_pairs(job.input.held_out)
    rules, pairs = find_rules(candidates, vectors, exclude_pairs=hidden, **job.settings)
    rules.to_parquet(job.output.rules)
    pairs.to_parquet(job.output.pairs)


run(main)
