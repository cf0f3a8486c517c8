"""Score the answers, overall and per section."""

import pandas as pd
from common import Job, run

from affixvec.evaluation.scores import score, score_sections
from affixvec.formats.spreadsheet import write_csv


def main(job: Job) -> None:
    answers, questions = pd.read_parquet(job.input.answers), pd.read_parquet(job.input.questions)
    write_csv(score(answers, questions), job.output.scores)
    write_csv(score_sections(answers, questions), job.output.sections)
    write_csv(answers, job.output.answers)


run(main)
