"""Count the co-occurrences in one shard."""

from common import Job, run
from scipy.sparse import save_npz

from affixvec.core.counts import Counts
from affixvec.corpus.cooccurrence import count_contexts


def main(job: Job) -> None:
    words = Counts.load(job.input.counts).vocabulary(job.settings.pop("min_count"))
    contexts = count_contexts(job.input.tokens, words, **job.settings)
    save_npz(job.output.contexts, contexts, compressed=False)


run(main)
