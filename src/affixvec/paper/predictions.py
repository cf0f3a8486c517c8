"""Step 5 of the paper, first half: apply the example's operator to c and take the nearest word."""

import numpy as np
import pandas as pd

from affixvec.core.arrays import groups, padded
from affixvec.core.search import nearest
from affixvec.core.threads import in_parallel
from affixvec.core.vectors import Vectors
from affixvec.paper.affix_rules import read_rule
from affixvec.paper.operators import Matrices
from affixvec.paper.rules import as_rules


def apply_rules(operators: np.ndarray | Matrices, rule: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Each row times its own rule's matrix."""
    by_rule, results = list(groups(rule)), np.empty_like(rows)
    products = in_parallel(lambda group: rows[group[1]] @ operators[group[0]], by_rule)
    for (_, some), product in zip(by_rule, products, strict=True):
        results[some] = product
    return results


def predict(
    questions: pd.DataFrame, vectors: Vectors, rules: pd.DataFrame, operators: np.ndarray | Matrices
) -> pd.DataFrame:
    """Per question: rule, prediction and cosine; missing without an operator or a vector for c."""
    numbers = {rule: number for number, rule in enumerate(as_rules(rules))}
    examples = zip(questions["a"], questions["b"], strict=True)
    asked = pd.DataFrame(
        {
            "number": [
                numbers.get(rule, -1) if (rule := read_rule(a, b)) else -1 for a, b in examples
            ],
            "c": questions["c"].tolist(),
        }
    ).astype({"number": int, "c": str})
    distinct = asked[asked["number"] >= 0].drop_duplicates()
    distinct = distinct[vectors.find(distinct["c"].tolist()) >= 0]
    words = distinct["c"].tolist()
    targets = apply_rules(
        operators, distinct["number"].to_numpy(), vectors.unit(vectors.find(words))
    )
    best = nearest(vectors, targets, padded(vectors.variants(words)))
    distinct = distinct.assign(
        rule=rules["rule"].to_numpy()[distinct["number"]],
        prediction=vectors.names(best.entries[:, 0]),
        cosine=best.scores[:, 0],
    )
    found = asked.merge(distinct, how="left")[["rule", "prediction", "cosine"]]
    return found.astype({"rule": str, "prediction": str})
