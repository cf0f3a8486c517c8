"""One HTML page of the results. It needs no network, and Jinja escapes every word."""

import base64
import platform
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import yaml

from affixvec.evaluation.answers import KEY
from affixvec.evaluation.scores import score_sections
from affixvec.runner.provenance import Record, input_hashes

_PACKAGES = ("numpy", "pandas", "pyarrow", "scipy", "gensim", "wordfreq")
_MOST_WRONG = 1500  # rows per embedding


@dataclass
class _Set:
    name: str
    scores: pd.DataFrame
    sections: dict[str, pd.DataFrame]  # per embedding: section × run
    wrong: pd.DataFrame
    wrong_in_all: int


def _summarise(name: str, answers: pd.DataFrame) -> _Set:
    questions = answers.drop_duplicates("question")
    scored = score_sections(answers, questions.assign(answers=questions["expected"].str.split("/")))
    overall = ~scored.duplicated(KEY)
    scores = scored[overall]
    sections = {
        embedding: rows.pivot_table("accuracy", "section", ["method", "protocol"], sort=False)
        for embedding, rows in scored[~overall].groupby("embedding", sort=False)
    }
    best = scores.loc[scores.groupby("embedding", sort=False)["accuracy"].idxmax(), KEY]
    wrong = answers[~answers["correct"]].merge(best)
    columns = ["embedding", "method", "section", "a", "b", "c", "expected", "answer", "rule"]
    shown = wrong.groupby("embedding").head(_MOST_WRONG)[columns].astype(object).fillna("")
    return _Set(name, scores, sections, shown, len(wrong))


def _graph(records: list[Record]) -> dict[str, Any]:
    """The steps in rows by depth, with a place for each on a grid."""
    follows: dict[str, set[str]] = defaultdict(set)
    for record in records:
        follows[record["step"]] |= record["follows"]
    depth: dict[str, int] = {}
    for step in TopologicalSorter(follows).static_order():
        depth[step] = 1 + max((depth[earlier] for earlier in follows[step]), default=-1)
    rows = [
        sorted(s for s in depth if depth[s] == d)
        for d in range(max(depth.values(), default=-1) + 1)
    ]
    places = {
        step: (round(900 * (i + 1) / (len(row) + 1)) + 40 * (-1) ** d, 20 + 56 * d)
        for d, row in enumerate(rows)
        for i, step in enumerate(row)
    }
    edges = [
        (*places[earlier], *places[step])
        for step in sorted(follows)
        for earlier in sorted(follows[step])
    ]
    return {"places": places, "edges": edges, "height": 56 * len(rows)}


def render(
    answers: Mapping[str, pd.DataFrame],
    rules: Mapping[str, pd.DataFrame],
    sweep: Path | None,
    records: list[Record],
    settings: Mapping[str, Any],
    versions: Mapping[str, str],
) -> str:
    """`answers` are by set of questions, `rules` by embedding; `sweep` is the sweep's plot."""
    templates = jinja2.Environment(
        autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    templates.filters["percent"] = lambda x: "" if pd.isna(x) else f"{100 * x:.1f}"
    templates.filters["or_blank"] = lambda x, form: "" if pd.isna(x) else format(x, form)
    return templates.from_string(Path(__file__).with_suffix(".html").read_text("utf-8")).render(
        sets=[_summarise(name, table) for name, table in answers.items()],
        rules={
            name: table.sort_values("pairs", ascending=False, kind="stable")
            for name, table in rules.items()
        },
        sweep=sweep and base64.b64encode(sweep.read_bytes()).decode(),
        graph=_graph(records),
        settings=yaml.safe_dump(dict(settings), allow_unicode=True, default_flow_style=None),
        versions={**versions, "python": platform.python_version()}
        | {p: version(p) for p in _PACKAGES},
        hashes=input_hashes(records),
    )
