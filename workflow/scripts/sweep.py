"""Score the matrix methods at every point of the grid."""

import pandas as pd
from common import Job, run

from affixvec.evaluation.sweep import plot_sweep, score_point
from affixvec.formats.spreadsheet import write_csv


def main(job: Job) -> None:
    baselines = dict(
        zip(job.settings["embeddings"], map(pd.read_parquet, job.input.baselines), strict=True)
    )
    rows: list[dict[str, object]] = []
    for point, path in zip(job.settings["points"], job.input.predictions, strict=True):
        rows += score_point(
            point, pd.read_parquet(path), baselines[point["embedding"]], job.settings["min_cosine"]
        )
    write_csv(pd.DataFrame(rows), job.output.sweep)
    plot_sweep(pd.DataFrame(rows), job.output.plot)


run(main)
