"""Score the answers, overall and per section."""

import pandas as pd
from common import Job, run

from affixvec.evaluation.categories import groups_of
from affixvec.evaluation.scores import score, score_sections
from affixvec.formats.spreadsheet import write_csv


def main(job: Job) -> None:
    answers, questions = pd.read_parquet(job.input.answers), pd.read_parquet(job.input.questions)
    write_csv(score(answers, questions), job.output.scores)
    write_csv(score_sections(answers, questions), job.output.sections)
    grouped = questions.assign(section=groups_of(questions["section"].fillna("").tolist()))
    write_csv(score_sections(answers, grouped), job.output.groups)
    write_csv(answers, job.output.answers)


run(main)
