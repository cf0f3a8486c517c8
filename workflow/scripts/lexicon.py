"""Pick the frequent words and find the related pairs among them."""

from common import Job, run

from affixvec.counts import Counts
from affixvec.lexicon import Lexicon, related_pairs, save_pairs
from affixvec.vectors import Vectors


def main(job: Job) -> None:
    lexicon = Lexicon.build(Vectors.load(job.input.vectors), Counts.load(job.input.counts))
    lexicon.save(job.output.lexicon)
    save_pairs(related_pairs(lexicon), job.output.related)


run(main)
