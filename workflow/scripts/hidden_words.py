"""Run the hidden-word test for one embedding."""

from common import Job, run

from affixvec.core.counts import Counts
from affixvec.core.vectors import Vectors
from affixvec.evaluation.coverage import suits
from affixvec.evaluation.hidden_words import measure
from affixvec.formats.similarity import read_similarity
from affixvec.model import load


def main(job: Job) -> None:
    model, counts = load(job.input.model), Counts.load(job.input.counts)
    rival = Vectors.load(job.input.rival[0]) if job.input.rival else None
    ratings = job.read(read_similarity)
    words = sorted({*ratings["a"], *ratings["b"]})
    usable = ratings if suits(words, model.embedding, *job.settings["sources"]) else None
    measure(model, counts, usable, job.settings, rival).to_parquet(job.output.table)


run(main)
