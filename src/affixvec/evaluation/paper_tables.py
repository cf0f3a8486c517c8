"""The paper's Tables 1 to 5, filled with our results."""

from pathlib import Path

import pandas as pd

from affixvec.core.words import fold
from affixvec.evaluation.scores import by_run, tally
from affixvec.paper.affix_rules import read_rule
from affixvec.paper.tries import SHORTEST_STEM

_EXAMPLE = ["embedding", "a", "b", "c", "operator", "answer", "cosine"]
_ROWS = 8


def paper_tables(
    msr: pd.DataFrame, examples: pd.DataFrame, published: Path
) -> dict[str, tuple[str, pd.DataFrame]]:
    """Caption and table by name, from the answers to MSR and to the paper's twelve examples."""
    examples = _by_matrix(examples).merge(pd.read_csv(published / "paper_examples.csv"))
    examples = examples.rename(columns={"expected": "published_answer"})
    beside = [
        *_EXAMPLE,
        "fallback",
        "correct",
        "published_operator",
        "published_answer",
        "published_cosine",
    ]
    right = _by_matrix(msr[msr["correct"] & msr["fallback"].eq(False).fillna(False)])
    right = right[~right["embedding"].str.contains("+", regex=False)]
    changed = [
        _stem(c, d) < SHORTEST_STEM for c, d in zip(right["c"], right["answer"], strict=True)
    ]
    return {
        "table1": (
            "Pairs that training never saw (protocol held_out): each operator's right answer "
            "with the highest cosine.",
            _best(right[right["protocol"] == "held_out"], ["operator"]),
        ),
        "table2": (
            "Accuracy on MSR in percent; an unanswered question is wrong. The paper does not say "
            "which fallback its two figures use. Levy et al.'s are quoted second-hand.",
            _scores(msr, pd.read_csv(published / "paper_scores.csv")),
        ),
        "table3": (
            "The paper's examples of regular changes.",
            examples.loc[examples["section"] == "table3", beside],
        ),
        "table4": (
            "The paper's examples of irregular changes.",
            examples.loc[examples["section"] == "table4", beside],
        ),
        "table5": (
            "Complete changes of form (protocol paper): right answers by an operator that share "
            "less than two letters with the start or end of c, highest cosine first.",
            _best(
                right[(right["protocol"] == "paper") & pd.Series(changed, right.index, bool)],
                ["c", "answer"],
            ),
        ),
    }


def _by_matrix(answers: pd.DataFrame) -> pd.DataFrame:
    chosen = answers[answers["method"] == "matrix+cosmul"]
    return chosen.rename(columns={"rule": "operator"}).round({"cosine": 2})


def _stem(a: str, b: str) -> int:
    rule = read_rule(a, b)
    return len(fold(a)) - len(rule.source) if rule else 0


def _best(answers: pd.DataFrame, distinct: list[str]) -> pd.DataFrame:
    ranked = answers.sort_values(["embedding", "cosine", "question"], ascending=[True, False, True])
    return (
        ranked.drop_duplicates(["embedding", *distinct]).groupby("embedding").head(_ROWS)[_EXAMPLE]
    )


def _scores(msr: pd.DataFrame, published: pd.DataFrame) -> pd.DataFrame:
    possessive = msr[msr["section"].astype(str).str.contains("NNPOS")]
    rows = []
    for questions, answers in (("all", msr), ("possessive", possessive)):
        for key, correct, covered in by_run(answers):
            counts = tally(correct, covered)
            rows.append(
                key
                | {
                    "questions": questions,
                    "covered": counts["covered"],
                    "accuracy": round(100 * counts["accuracy"], 1),
                    "accuracy_covered": round(100 * counts["accuracy_covered"], 1),
                }
            )
    ours, published = pd.DataFrame(rows), published.assign(protocol="paper")
    others = published[~published["embedding"].isin(ours["embedding"])]
    table = pd.concat([ours.merge(published, how="left"), others], ignore_index=True)
    return table.astype({"covered": "Int64"})
