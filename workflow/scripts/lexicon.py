"""Pick the frequent words."""

from common import Job, run

from affixvec.counts import Counts
from affixvec.lexicon import Lexicon
from affixvec.vectors import Vectors


def main(job: Job) -> None:
    lexicon = Lexicon.build(Vectors.load(job.input.vectors), Counts.load(job.input.counts))
    lexicon.save(job.output.lexicon)


run(main)
