"""Apply the fallback, judge every method's answers, and build the hybrids."""

import pandas as pd
from common import Job, run

from affixvec.evaluation.answers import gather, judge, tabulate, with_questions


def main(job: Job) -> None:
    settings, judged = job.settings, {}
    for embedding, path in zip(settings["embeddings"], job.input.baselines, strict=True):
        baselines = pd.read_parquet(path)
        predictions, ranked = (
            {
                protocol: pd.read_parquet(file)
                for (name, protocol), file in zip(
                    settings[step], getattr(job.input, step), strict=True
                )
                if name == embedding
            }
            for step in ("predictions", "ranked")
        )
        runs = gather(settings["methods"], baselines, predictions, ranked, settings["min_cosine"])
        judged[embedding] = judge(baselines, runs)
    answers = tabulate(judged, settings["use"])
    with_questions(answers, pd.read_parquet(job.input.questions)).to_parquet(job.output.answers)


run(main)
