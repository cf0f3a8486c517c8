"""Bring word counts from the user's table, the corpus or elsewhere into one layout."""

from common import Job, run

from affixvec.core.counts import Counts
from affixvec.core.frequencies import frequencies_for
from affixvec.core.vectors import Vectors
from affixvec.formats.counts import read_counts


def main(job: Job) -> None:
    if "sources" in job.settings:
        counts = job.read(read_counts)
    elif job.input.corpus:
        counts = Counts.load(job.input.corpus[0])
    else:
        options = {k: v for k, v in job.settings.items() if k not in ("embedding", "wordfreq")}
        counts = frequencies_for(Vectors.load(job.input.vectors[0]).words, **options)
    counts.save(job.output.counts)


run(main)
