"""Read a file of vectors into the layout that later steps map into memory."""

from common import Job, run

from affixvec.formats.vectors import read_vectors


def main(job: Job) -> None:
    job.read(read_vectors).save(job.output.vectors)


run(main)
