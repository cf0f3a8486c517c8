"""Read analogy questions into parquet."""

from common import Job, run

from affixvec.formats.analogies import read_analogies


def main(job: Job) -> None:
    job.read(read_analogies).to_parquet(job.output.questions)


run(main)
