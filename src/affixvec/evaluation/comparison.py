"""Count against predict: embeddings side by side, and where their answers agree."""

from collections.abc import Mapping
from itertools import combinations

import pandas as pd

COLUMNS = ["embedding", "task", "method", "score", "coverage"]


def analogy_results(answers: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Accuracy on all questions, by task. A method under `held_out` carries that in its name."""
    table = pd.concat(answers, names=["task"]).reset_index("task")
    table["method"] += table["protocol"].map({"paper": "", "held_out": " (held_out)"})
    means = table.groupby(COLUMNS[:3], sort=False)[["correct", "covered"]].mean()
    return means.reset_index().set_axis(COLUMNS, axis=1)


def agreement(answers: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """For each two embeddings, the shares of the questions that both cover, by who is right."""
    rows = []
    for task, table in answers.items():
        usable = table[(table["protocol"] == "paper") & (table["method"] != "spelling")]
        for method, runs in usable.groupby("method", sort=False):
            for (first, x), (second, y) in combinations(runs.groupby("embedding", sort=False), 2):
                both = x["covered"].to_numpy() & y["covered"].to_numpy()
                a, b = x["correct"].to_numpy()[both], y["correct"].to_numpy()[both]
                shares = [part.sum() / max(len(a), 1) for part in (a & b, ~a & ~b, a & ~b, ~a & b)]
                rows.append((task, method, first, second, len(a), *shares))
    outcomes = ["both_right", "both_wrong", "only_first", "only_second"]
    return pd.DataFrame(rows, columns=["task", "method", "first", "second", "questions", *outcomes])
