"""Read a file of vectors into the layout that later steps map into memory."""

import functools

from common import Job, run

from affixvec.core.counts import Counts
from affixvec.formats.vectors import read_vectors


def main(job: Job) -> None:
    counted = Counts.load(job.input.counts[0]) if job.input.counts else None
    read = functools.partial(read_vectors, language=job.settings["language"], vocabulary=counted)
    job.read(read).save(job.output.vectors)


run(main)
