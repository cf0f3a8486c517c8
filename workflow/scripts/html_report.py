"""Write the report."""

import pandas as pd
from common import Job, run

from affixvec.runner.provenance import trace
from affixvec.runner.report import render


def main(job: Job) -> None:
    given, settings = job.input, job.settings
    answers = dict(zip(settings["sets"], map(pd.read_parquet, given.answers), strict=True))
    rules = dict(zip(settings["embeddings"], map(pd.read_parquet, given.rules), strict=True))
    records = trace(given.stamp.parents[1], [*given.scores, *given.rules, *given.sweep])
    sweep = given.sweep[0] if given.sweep else None
    page = render(answers, rules, sweep, records, settings["all"], settings["versions"])
    job.output.page.write_text(page, "utf-8")


run(main)
