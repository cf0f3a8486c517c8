"""Accuracy of the paper's method over a grid of its five thresholds."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from affixvec.analogy.methods import methods_of
from affixvec.evaluation.answers import gather, judge
from affixvec.evaluation.scores import tally

THRESHOLDS = ("branching_factor", "min_frequency", "min_similarity", "min_pairs", "min_cosine")


def score_point(
    point: dict[str, Any], predictions: pd.DataFrame, baselines: pd.DataFrame, cosines: list[float]
) -> Iterator[dict[str, Any]]:
    """A row per method and `min_cosine`. That threshold needs no new search."""
    for min_cosine in cosines:
        runs = gather(
            methods_of("predictions"), baselines, {point["protocol"]: predictions}, {}, min_cosine
        )
        for method, run in judge(baselines, runs).groupby("method"):
            names = {
                "embedding": point["embedding"],
                "method": method,
                "protocol": point["protocol"],
            }
            values = {name: point.get(name, min_cosine) for name in THRESHOLDS}
            yield names | values | tally(run["correct"].to_numpy(), run["covered"].to_numpy())


def plot_sweep(sweep: pd.DataFrame, path: Path) -> None:
    """A panel per threshold: the mean accuracy at each value, and its range over the other four."""
    figure = Figure(figsize=(13, 3.4), layout="constrained")
    panels = figure.subplots(1, len(THRESHOLDS), sharey=True)
    shown = sweep[sweep["method"] == "matrix+cosmul"]
    for panel, threshold in zip(panels, THRESHOLDS, strict=True):
        for run, rows in shown.groupby(["embedding", "protocol"], sort=False):
            percent = 100 * rows.groupby(threshold)["accuracy"].agg(["mean", "min", "max"])
            panel.plot(percent["mean"], marker="o", label=", ".join(run))
            panel.fill_between(percent.index, percent["min"], percent["max"], alpha=0.15)
        panel.set(xlabel=threshold, xticks=shown[threshold].unique())
    panels[0].set_ylabel("matrix+cosmul, % of all questions")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=6)
    with matplotlib.rc_context({"svg.hashsalt": "affixvec"}):  # the same file for the same scores
        figure.savefig(path, metadata={"Date": None})
