"""Run the hidden-word test for one embedding."""

from common import Job, run

from affixvec.counts import Counts
from affixvec.formats.lists import read_ratings
from affixvec.hidden_words import measure
from affixvec.model import load
from affixvec.vectors import Vectors


def main(job: Job) -> None:
    model, counts = load(job.input.model), Counts.load(job.input.counts)
    rival = Vectors.load(job.input.rival[0]) if job.input.rival else None
    measure(model, counts, job.read(read_ratings), job.settings, rival).to_parquet(job.output.table)


run(main)
