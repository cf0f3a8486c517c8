"""Turn co-occurrence counts into an embedding."""

from common import Job, run
from scipy.sparse import load_npz

from affixvec.core.counts import Counts
from affixvec.corpus.cooccurrence import add_up
from affixvec.corpus.count_vectors import count_vectors, weigh


def main(job: Job) -> None:
    settings = job.settings
    words = Counts.load(job.input.counts).vocabulary(settings["min_count"]).to_pylist()
    weighted = weigh(add_up(map(load_npz, job.input.contexts)), settings["weighting"])
    count_vectors(words, weighted, settings["reduce"], settings["dimensions"]).save(
        job.output.vectors
    )


run(main)
