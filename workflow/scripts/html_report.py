"""Write the report."""

import pandas as pd
from common import Job, run

from affixvec.core.vectors import Vectors
from affixvec.morphology.storage import load_lexicon
from affixvec.runner.provenance import trace
from affixvec.runner.report import Contents, render


def main(job: Job) -> None:
    given, settings = job.input, job.settings
    lexicons = map(load_lexicon, given.lexicons, map(Vectors.load, given.vectors), strict=True)
    tables = (pd.read_csv(path, keep_default_na=False, na_values=[""]) for path in given.tables)
    results = [*given.scores, *given.rules, *given.tables, *given.sweep]
    contents = Contents(
        answers=dict(zip(settings["sets"], map(pd.read_parquet, given.answers), strict=True)),
        rules=dict(zip(settings["embeddings"], map(pd.read_parquet, given.rules), strict=True)),
        lexicons=dict(zip(settings["embeddings"], lexicons, strict=True)),
        tables=dict(zip(settings["tables"], tables, strict=True)),
        sweep=given.sweep[0] if given.sweep else None,
        records=trace(given.stamp.parents[1], results),
        settings=settings["all"],
        defaults=settings["defaults"],
        versions=settings["versions"],
    )
    job.output.page.write_text(render(contents), "utf-8")


run(main)
