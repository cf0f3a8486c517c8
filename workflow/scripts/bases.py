"""Compare the base words that `explain` names with a segmented word list."""

from common import Job, run

from affixvec.evaluation.segmentation import measure_bases
from affixvec.formats.lists import read_segmentations
from affixvec.model import load


def main(job: Job) -> None:
    measure_bases(load(job.input.model), job.read(read_segmentations)).to_parquet(job.output.table)


run(main)
