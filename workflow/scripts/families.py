"""Group the related pairs into families, and learn the ranking's weights."""

from common import Job, run

from affixvec.analogy.ranker import Ranker
from affixvec.morphology.lexicon import Lexicon
from affixvec.paper.rules import hidden_pairs


def main(job: Job) -> None:
    hidden = hidden_pairs(job.input.held_out)
    lexicon = Lexicon.load(job.input.lexicon)
    Ranker.fit(lexicon, hidden).save(job.output.ranker)


run(main)
