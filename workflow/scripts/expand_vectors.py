"""Write the embedding with vectors for more words."""

from common import Job, run

from affixvec.formats.export import write_vectors
from affixvec.formats.lists import read_words
from affixvec.model import load


def main(job: Job) -> None:
    below = job.settings["sources"]["expand"]["reestimate_below"]
    write_vectors(load(job.input.model).expanded(job.read(read_words), below), job.output.vectors)


run(main)
