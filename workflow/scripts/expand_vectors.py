"""Write the embedding with vectors for more words."""

from common import Job, run

from affixvec.formats.export import write_vectors
from affixvec.formats.lists import read_words
from affixvec.model import load


def main(job: Job) -> None:
    source = job.settings["sources"]["expand"]
    options = {name: source[name] for name in ("reestimate_below", "min_confidence", "only")}
    write_vectors(
        load(job.input.model).expanded(job.read(read_words), **options), job.output.vectors
    )


run(main)
