"""Compare our segments, and Morfessor's, with a segmented word list."""

from common import Job, run

from affixvec.evaluation.segments import measure_segments
from affixvec.formats.lists import read_segmentations
from affixvec.model import load


def main(job: Job) -> None:
    measure_segments(load(job.input.model), job.read(read_segmentations)).to_parquet(
        job.output.table
    )


run(main)
