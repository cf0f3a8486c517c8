"""Judge the answers of every method, and join two embeddings into the paper's hybrid (step 6)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from affixvec.analogy.methods import METHODS
from affixvec.core.words import fold
from affixvec.paper.fallback import with_fallback

KEY = ["embedding", "method", "protocol"]
COLUMNS = [
    *KEY,
    "question",
    "answer",
    "correct",
    "covered",
    "rule",
    "cosine",
    "fallback",
    "probability",
]

Run = tuple[str, str]  # method, protocol


def gather(
    methods: list[str],
    baselines: pd.DataFrame,
    predictions: Mapping[str, pd.DataFrame],
    ranked: Mapping[str, pd.DataFrame],
    min_cosine: float,
) -> dict[Run, pd.DataFrame]:
    """One embedding's answers per method and protocol. The two mappings are by protocol."""
    runs = {}
    for method in methods:
        if METHODS[method].step == "predictions":
            for protocol, predicted in predictions.items():
                runs[method, protocol] = with_fallback(
                    predicted, baselines[METHODS[method].fallback], min_cosine
                )
        elif METHODS[method].step == "ranked":
            runs |= {(method, protocol): answers for protocol, answers in ranked.items()}
        else:
            runs[method, "paper"] = pd.DataFrame({"answer": baselines[method]})
    return runs


def judge(coverage: pd.DataFrame, runs: Mapping[Run, pd.DataFrame]) -> pd.DataFrame:
    """A row per run and question, from each run's `answer` and the embedding's coverage."""
    accepted = [set(words) for words in coverage["accepted"]]
    judged = []
    for (method, protocol), run in runs.items():
        answers = zip(run["answer"].tolist(), accepted, strict=True)
        judged.append(
            run.assign(
                method=method,
                protocol=protocol,
                question=np.arange(len(run)),
                correct=[
                    isinstance(answer, str) and fold(answer) in right for answer, right in answers
                ],
                known=coverage["known"],
                covered=coverage["covered"],
            )
        )
    table = pd.concat(judged, ignore_index=True).reindex(columns=[*COLUMNS[1:], "known"])
    return table.astype(
        {"fallback": "boolean", "rule": str, "answer": str, "cosine": float, "probability": float}
    )


def hybrid(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """The first embedding's answers, and the second's where the first lacks a question word."""
    runs = ["method", "protocol", "question"]
    both = pd.concat([first[first["known"]], second]).drop_duplicates(runs)
    return first[runs].merge(both, on=runs)


def tabulate(judged: Mapping[str, pd.DataFrame], embeddings: list[str]) -> pd.DataFrame:
    """One table for the named embeddings, where "x+y" is the hybrid of x and y."""

    def table(name: str) -> pd.DataFrame:
        first, _, rest = name.partition("+")
        return hybrid(judged[first], table(rest)) if rest else judged[first]

    return pd.concat([table(n).assign(embedding=n) for n in embeddings], ignore_index=True)[COLUMNS]


def with_questions(answers: pd.DataFrame, questions: pd.DataFrame) -> pd.DataFrame:
    """The answers with section, a, b, c and expected beside each."""
    asked = questions.assign(expected=questions["answers"].map("/".join)).drop(columns="answers")
    beside = asked.iloc[answers["question"]].set_axis(answers.index)
    return pd.concat([answers[COLUMNS[:4]], beside, answers[COLUMNS[4:]]], axis=1)
