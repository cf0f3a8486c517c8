"""The analogy methods. The library, the workflow and the settings all read this one list."""

from typing import Literal, NamedTuple

# What answers: nothing learned, the paper's matrices, or the ranker. Each is a workflow step.
Step = Literal["baselines", "predictions", "ranked"]


class Method(NamedTuple):
    step: Step
    fallback: str = ""  # the baseline that answers where the matrices are unsure


METHODS = {
    "affixvec": Method("ranked"),
    "matrix+cosadd": Method("predictions", "cosadd"),
    "matrix+cosmul": Method("predictions", "cosmul"),
    "cosadd": Method("baselines"),
    "cosmul": Method("baselines"),
    "pairdirection": Method("baselines"),
    "spelling": Method("baselines"),
}


def methods_of(step: Step) -> list[str]:
    return [name for name, method in METHODS.items() if method.step == step]
