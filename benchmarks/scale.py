"""Rows without a peer, at a size and at ten times that size."""

import re
import shutil

import pandas as pd
from inputs import Inputs, workflow
from rows import ALL, Work

from affixvec.analogy.baselines import solve_baselines


def pipeline(given: Inputs, size: int, peer: bool) -> Work:
    folder, vectors = given.folder / "news", given.news_sized(size)
    shutil.rmtree(folder, ignore_errors=True)

    def work() -> None:
        workflow(
            folder,
            "results/msr_scores.csv",
            "--config",
            "use=[gn]",
            f"embeddings={{gn: {vectors}}}",
        )
        logs = (log.read_text() for log in folder.glob("results/logs/**/*.log"))
        peak = max(int(found) for log in logs for found in re.findall(r"memory (\d+) MB", log))
        print(f"  the largest step took {peak * 2**20 / (size * 1200):.2f} times the matrix")

    return work


def many_questions(given: Inputs, size: int, peer: bool) -> Work:
    vectors, asked = given.glove(ALL), given.questions
    columns = [
        asked[names].sample(size, replace=True, random_state=len(names))
        for names in (["a", "b"], ["c"])
    ]
    questions = pd.concat([column.reset_index(drop=True) for column in columns], axis=1)
    return lambda: solve_baselines(vectors, questions, ["cosadd", "cosmul"])


ROWS = {
    "scale: words": (pipeline, [300_000, 3_000_000], ""),
    "scale: questions": (many_questions, [7000, 70_000], ""),
}
