"""Score the method `affixvec` on each source of evidence."""

import pandas as pd
from common import Job, run

from affixvec.analogy.ranker import WEIGHTS, Ranker
from affixvec.core.vectors import Vectors
from affixvec.evaluation.ablation import ablate
from affixvec.formats.spreadsheet import write_csv
from affixvec.morphology.storage import load_lexicon


def main(job: Job) -> None:
    questions, lexicons, tables = pd.read_parquet(job.input.questions), iter(job.input.lexicons), {}
    for embedding, vectors in zip(job.settings["embeddings"], job.input.vectors, strict=True):
        for protocol in job.settings["protocols"]:
            ranker = Ranker(load_lexicon(next(lexicons), Vectors.load(vectors)), WEIGHTS)
            tables[embedding, protocol] = ablate(ranker, questions)
    table = pd.concat(tables, names=["embedding", "protocol"]).reset_index()
    write_csv(table, job.output.ablation)


run(main)
