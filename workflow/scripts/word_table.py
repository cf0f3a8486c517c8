"""List every word with its lemma, and every lemma with its parent."""

from common import Job, run

from affixvec.core.vectors import Vectors
from affixvec.morphology.segments import lexicon_table
from affixvec.morphology.storage import load_lexicon


def main(job: Job) -> None:
    lexicon = load_lexicon(job.input.lexicon, Vectors.load(job.input.vectors))
    lexicon_table(lexicon).to_parquet(job.output.table)


run(main)
