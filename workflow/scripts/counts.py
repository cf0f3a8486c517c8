"""Bring word counts from the user's table, the corpus or wordfreq into one layout."""

from common import Job, run

from affixvec.counts import Counts
from affixvec.formats.counts import read_counts


def main(job: Job) -> None:
    if "sources" in job.settings:
        counts = job.read(read_counts)
    elif job.input.corpus:
        counts = Counts.load(job.input.corpus[0])
    else:
        counts = Counts.from_wordfreq(job.settings["language"])
    counts.save(job.output.counts)


run(main)
