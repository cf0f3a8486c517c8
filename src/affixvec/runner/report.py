"""One HTML page of the results. It needs no network, and Jinja escapes every word."""

import base64
import platform
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd

from affixvec.evaluation.answers import KEY
from affixvec.evaluation.categories import plain_name
from affixvec.evaluation.scores import score_sections
from affixvec.morphology import text
from affixvec.morphology.lexicon import Lexicon
from affixvec.runner.provenance import Record, differences, inputs_of
from affixvec.runner.steps import STEPS

_PACKAGES = ("numpy", "pandas", "pyarrow", "scipy", "gensim", "wordfreq")  # shown if installed
_MOST_WRONG = 25_000  # per embedding, method and protocol
_MOST_WORDS = 50_000  # per embedding


@dataclass
class Contents:
    answers: Mapping[str, pd.DataFrame]  # by set of questions
    rules: Mapping[str, pd.DataFrame]  # by embedding
    lexicons: Mapping[str, Lexicon]
    tables: Mapping[str, pd.DataFrame]  # lemmas, tagging, ...
    sweep: Path | None  # its plot
    records: list[Record]
    settings: Mapping[str, Any]
    defaults: Mapping[str, Any]
    versions: Mapping[str, str]


@dataclass
class _Set:
    name: str
    scores: pd.DataFrame
    sections: dict[str, pd.DataFrame]  # per embedding: section × run
    categories: list[str]
    wrong: dict[str, Any]  # for the page's script


def _summarise(name: str, answers: pd.DataFrame) -> _Set:
    answers = answers.assign(section=answers["section"].fillna(""))
    questions = answers.drop_duplicates("question")
    scored = score_sections(answers, questions.assign(answers=questions["expected"].str.split("/")))
    overall = ~scored.duplicated(KEY)
    sections = {
        embedding: rows.pivot_table("accuracy", "section", ["method", "protocol"], sort=False)
        for embedding, rows in scored[~overall].groupby("embedding", sort=False)
    }
    categories = questions["section"].unique().tolist()
    return _Set(name, scored[overall], sections, categories, _wrong(answers, categories))


def _wrong(answers: pd.DataFrame, categories: list[str]) -> dict[str, Any]:
    """Each run's wrong answers. Words and questions stand once, and are referred to by number."""
    wrong = answers[~answers["correct"]].groupby(KEY, sort=False).head(_MOST_WRONG)
    columns = ["a", "b", "c", "expected", "answer", "rule"]
    codes, words = pd.factorize(wrong[columns].astype(object).fillna("").to_numpy().ravel())
    codes = codes.reshape(-1, len(columns))
    _, first, question = np.unique(wrong["question"], return_index=True, return_inverse=True)
    category = pd.Index(categories).get_indexer(wrong["section"])
    listed, runs = wrong.groupby(KEY, sort=False).indices, []
    for key, run in answers.groupby(KEY, sort=False):
        rows = listed.get(key, [])
        counts = run.groupby("section", sort=False)["correct"].agg(["size", "sum"]).loc[categories]
        runs.append(
            dict(zip(KEY, key, strict=True))
            | {"asked": counts["size"].tolist(), "right": counts["sum"].tolist()}
            | {"wrong": np.column_stack([question[rows], codes[rows, 4:]]).tolist()}
        )
    questions = np.column_stack([category[first], codes[first, :4]]).tolist()
    names = [[plain_name(section), section] for section in categories]
    return {"words": words.tolist(), "categories": names, "questions": questions, "runs": runs}


def _paradigms(lexicon: Lexicon) -> dict[str, Any]:
    """The most frequent words by their lemma, and the segments of those that have several."""
    words, forms = lexicon.listed.words[:_MOST_WORDS], defaultdict(list)
    for word, lemma in zip(words, lexicon.lemmas(words), strict=True):
        forms[lemma].append(word)
    segments = zip(words, text.segments(lexicon, words), strict=True)
    return {
        "words": len(words),
        "paradigms": [" ".join([lemma, *own]) for lemma, own in forms.items()],
        "segments": [" ".join([word, *parts]) for word, parts in segments if parts[1:]],
    }


def _steps(records: list[Record]) -> list[tuple[str, list[str]]]:
    """In an order in which they can run, each with those that it reads."""
    follows: dict[str, set[str]] = defaultdict(set)
    for record in sorted(records, key=lambda record: record["step"]):
        follows[record["step"]] |= record["follows"]
    earlier = {step: sorted(some) for step, some in follows.items()}
    return [(step, earlier[step]) for step in TopologicalSorter(earlier).static_order()]


def render(contents: Contents) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.filters["percent"] = lambda x: "" if pd.isna(x) else f"{100 * x:.1f}"
    templates.filters["or_blank"] = lambda x, form: "" if pd.isna(x) else format(x, form)
    templates.filters["plain"] = plain_name
    return templates.get_template("report.html").render(
        sets=[_summarise(name, table) for name, table in contents.answers.items()],
        rules={
            name: table.sort_values("pairs", ascending=False, kind="stable")
            for name, table in contents.rules.items()
        },
        lexicons={name: _paradigms(lexicon) for name, lexicon in contents.lexicons.items()},
        tables={name: table for name, table in contents.tables.items() if len(table)},
        sweep=contents.sweep and base64.b64encode(contents.sweep.read_bytes()).decode(),
        steps=_steps(contents.records),
        step_names=STEPS,
        inputs=inputs_of(contents.records),
        changed=list(differences(contents.defaults, contents.settings)),
        versions={**contents.versions, "python": platform.python_version()}
        | {name: found.version for name in _PACKAGES for found in distributions(name=name)},
    )
