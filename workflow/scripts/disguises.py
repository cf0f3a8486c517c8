"""Disguise frequent words, and see whether their vectors are found again."""

from common import Job, run

from affixvec.evaluation.disguises import measure_disguises
from affixvec.model import load


def main(job: Job) -> None:
    measure_disguises(load(job.input.model)).to_parquet(job.output.table)


run(main)
