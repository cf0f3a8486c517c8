"""Train a predictive embedding on the tokenized corpus."""

from common import Job, run

from affixvec.core.counts import Counts
from affixvec.core.vectors import from_rows
from affixvec.corpus.training import train


def main(job: Job) -> None:
    counts = Counts.load(job.input.counts)
    trained = train(job.input.tokens, counts, job.settings, scratch=job.output.vectors.parent)
    from_rows(trained.index_to_key, trained.vectors).save(job.output.vectors)


run(main)
