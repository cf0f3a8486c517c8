"""Run the small evaluators on one embedding."""

from functools import partial
from typing import Any

import pandas as pd
from common import Job, run

from affixvec.core.vectors import Vectors
from affixvec.evaluation import tasks
from affixvec.evaluation.coverage import suits
from affixvec.formats import lists
from affixvec.formats.relations import read_relations
from affixvec.formats.similarity import read_similarity

_FORMULAS = ("cosadd", "cosmul", "pairdirection")


def main(job: Job) -> None:
    kinds: dict[str, tuple[Any, ...]] = {
        "similarity": (read_similarity, tasks.similarity),
        "categories": (lists.read_categories, tasks.categories),
        "synonyms": (lists.read_choices, tasks.synonyms),
        "preferences": (read_similarity, tasks.preferences),
        "relations": (read_relations, *(partial(tasks.relations, method=m) for m in _FORMULAS)),
    }
    vectors, rows = Vectors.load(job.input.vectors), []
    for source in job.settings["tasks"]:
        kind, _, name = source.partition(".")
        reader, *evaluators = kinds[kind]
        items = job.read(reader, source)
        if suits(sorted(set(items.filter(["a", "b", "word"]).to_numpy().ravel())), vectors, source):
            rows += [(name, *evaluate(vectors, items)) for evaluate in evaluators]
    pd.DataFrame(rows, columns=["task", *tasks.Result._fields]).to_parquet(job.output.table)


run(main)
