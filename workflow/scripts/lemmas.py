"""Compare our lemmas, and the peers', with those of each treebank in the embedding's language."""

from functools import partial

from common import Job, run

from affixvec.core.vectors import Vectors
from affixvec.evaluation.coverage import on_treebanks
from affixvec.evaluation.lemmas import measure_lemmas
from affixvec.formats.treebanks import read_treebank
from affixvec.morphology.storage import load_lexicon
from affixvec.morphology.text import lemmas


def main(job: Job) -> None:
    lexicon = load_lexicon(job.input.lexicon, Vectors.load(job.input.vectors))
    treebanks = {name: job.read(read_treebank, name) for name in job.settings["sources"]}
    measure = partial(measure_lemmas, lemmatise=partial(lemmas, lexicon))
    on_treebanks(treebanks, lexicon.vectors, measure).to_parquet(job.output.table, index=False)


run(main)
