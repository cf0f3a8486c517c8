"""Train and score a tagger on each treebank in the embedding's language."""

from common import Job, run

from affixvec.evaluation.coverage import on_treebanks
from affixvec.evaluation.tagging import measure_tagging, splits
from affixvec.formats.treebanks import read_treebank
from affixvec.model import load


def main(job: Job) -> None:
    model = load(job.input.model)
    treebanks = {name: job.read(read_treebank, name) for name in job.settings["sources"]}
    table = on_treebanks(
        treebanks, model.embedding, lambda some: measure_tagging(model, *splits(some))
    )
    table.to_parquet(job.output.table, index=False)


run(main)
