"""Train FastText, and keep its vectors for the rated words."""

from common import Job, run

from affixvec.core.counts import Counts
from affixvec.core.vectors import Vectors
from affixvec.corpus.training import train
from affixvec.formats.similarity import read_similarity


def main(job: Job) -> None:
    words = sorted(set(job.read(read_similarity)[["a", "b"]].to_numpy().ravel()))
    counts = Counts.load(job.input.counts)
    trained = train(job.input.tokens, counts, job.settings, scratch=job.output.vectors.parent)
    Vectors.of(words, trained[words]).save(job.output.vectors)


run(main)
