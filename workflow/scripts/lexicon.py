"""Find the links, paradigms, families and affixes of the word list."""

from common import Job, run

from affixvec.core.counts import Counts
from affixvec.core.vectors import Vectors
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.storage import save_lexicon
from affixvec.paper.rules import hidden_pairs


def main(job: Job) -> None:
    vectors, counts = Vectors.load(job.input.vectors), Counts.load(job.input.counts)
    save_lexicon(Lexicon.fit(vectors, counts, hidden_pairs(job.input.held_out)), job.output.lexicon)


run(main)
