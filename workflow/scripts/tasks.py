"""Run the small evaluators on one embedding."""

import pandas as pd
from common import Job, run

from affixvec import tasks
from affixvec.formats import lists
from affixvec.vectors import Vectors


def main(job: Job) -> None:
    kinds = {
        "similarity": (lists.read_ratings, tasks.similarity),
        "categories": (lists.read_categories, tasks.categories),
        "synonyms": (lists.read_choices, tasks.synonyms),
        "preferences": (lists.read_ratings, tasks.preferences),
    }
    vectors, rows = Vectors.load(job.input.vectors), []
    for source in job.settings["tasks"]:
        kind, _, name = source.partition(".")
        reader, evaluate = kinds[kind]
        rows.append((name, *evaluate(vectors, job.read(reader, source))))
    pd.DataFrame(rows, columns=["task", *tasks.Result._fields]).to_parquet(job.output.table)


run(main)
