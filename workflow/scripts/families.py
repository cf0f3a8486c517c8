"""Group the related pairs into families, and learn the ranking's weights."""

from common import Job, run

from affixvec.lexicon import Lexicon
from affixvec.ranking import Ranker
from affixvec.rules import hidden_pairs


def main(job: Job) -> None:
    hidden = hidden_pairs(job.input.held_out)
    lexicon = Lexicon.load(job.input.lexicon)
    Ranker.fit(lexicon, hidden).save(job.output.ranker)


run(main)
