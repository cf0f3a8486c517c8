"""Group the related pairs into families, and learn the ranking's weights."""

import pandas as pd
from common import Job, run

from affixvec.lexicon import Lexicon, load_pairs
from affixvec.ranking import Ranker
from affixvec.rules import pairs_of


def main(job: Job) -> None:
    hidden = pairs_of(pd.read_parquet(job.input.held_out)) if job.input.held_out else ()
    lexicon = Lexicon.load(job.input.lexicon)
    Ranker.fit(lexicon, load_pairs(job.input.related), hidden).save(job.output.ranker)


run(main)
