"""Compare our lemmas, and the peers', with those of each treebank in the embedding's language."""

import pandas as pd
from common import Job, run

from affixvec.core.vectors import Vectors
from affixvec.evaluation.coverage import suits
from affixvec.evaluation.lemmas import measure_lemmas
from affixvec.formats.treebanks import read_treebank
from affixvec.morphology.storage import load_lexicon
from affixvec.morphology.text import lemmas


def main(job: Job) -> None:
    lexicon = load_lexicon(job.input.lexicon, Vectors.load(job.input.vectors))
    tables = [pd.DataFrame({"treebank": pd.Series([], dtype=str)})]
    for source in job.settings["sources"]:
        treebank = job.read(read_treebank, source)
        if suits(treebank["form"].value_counts().index.tolist(), lexicon.vectors, source):
            table = measure_lemmas(treebank, lambda words: lemmas(lexicon, words))
            tables.append(table.assign(treebank=source.partition(".")[2]))
    pd.concat(tables).convert_dtypes().to_parquet(job.output.table, index=False)


run(main)
