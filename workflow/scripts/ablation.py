"""Score the method `affixvec` on each source of evidence."""

import pandas as pd
from common import Job, run

from affixvec.analogy.ranker import Ranker
from affixvec.core.vectors import Vectors
from affixvec.evaluation.ablation import ablate
from affixvec.formats.spreadsheet import write_csv
from affixvec.morphology.lexicon import Lexicon


def main(job: Job) -> None:
    questions, rankers, tables = pd.read_parquet(job.input.questions), iter(job.input.rankers), {}
    for i, embedding in enumerate(job.settings["embeddings"]):
        vectors, lexicon = Vectors.load(job.input.vectors[i]), Lexicon.load(job.input.lexicons[i])
        for protocol in job.settings["protocols"]:
            ranker = Ranker.load(next(rankers), lexicon)
            tables[embedding, protocol] = ablate(ranker, vectors, questions)
    table = pd.concat(tables, names=["embedding", "protocol"]).reset_index()
    write_csv(table, job.output.ablation)


run(main)
