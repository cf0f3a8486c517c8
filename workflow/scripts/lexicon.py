"""Pick the frequent words."""

from common import Job, run

from affixvec.core.counts import Counts
from affixvec.core.vectors import Vectors
from affixvec.morphology.lexicon import Lexicon


def main(job: Job) -> None:
    lexicon = Lexicon.build(Vectors.load(job.input.vectors), Counts.load(job.input.counts))
    lexicon.save(job.output.lexicon)


run(main)
