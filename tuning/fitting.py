"""Fit the weights of named features, with each language counting the same."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from affixvec.morphology.scoring import Features, softmax

_EXAMPLES = 7000  # what each language's examples weigh in all


class Labelled(NamedTuple):
    features: Features
    right: np.ndarray
    group: np.ndarray | None = None  # for a choice among rows; without, each row is a yes or no

    def take(self, rows: np.ndarray) -> Labelled:
        features = {name: values[rows] for name, values in self.features.items()}
        return Labelled(
            features, self.right[rows], None if self.group is None else self.group[rows]
        )


def joined(sets: list[Labelled]) -> Labelled:
    """Several sets of choices as one."""
    features = {name: np.concatenate([s.features[name] for s in sets]) for name in sets[0].features}
    group = np.concatenate([s.group * len(sets) + i for i, s in enumerate(sets)])
    return Labelled(
        features, np.concatenate([s.right for s in sets]), np.unique(group, return_inverse=True)[1]
    )


def fit_weights(sets: list[Labelled], penalty: float = 3.0) -> dict[str, float]:
    names = list(sets[0].features)
    if sets[0].group is None:
        x = np.vstack([np.column_stack([s.features[name] for name in names]) for s in sets])
        weights = np.concatenate([np.full(len(s.right), _EXAMPLES / len(s.right)) for s in sets])
        fitted = LogisticRegression(C=1 / penalty, solver="newton-cholesky")
        fitted.fit(x.astype(float), np.concatenate([s.right for s in sets]), weights)
        names, values = [*names, "bias"], np.concatenate([fitted.coef_[0], fitted.intercept_])
    else:
        values = _fit_choices(sets, names, penalty)
    return dict(zip(names, values.round(3).tolist(), strict=True))


def _fit_choices(sets: list[Labelled], names: list[str], penalty: float) -> np.ndarray:
    """A conditional logit model, in which several rows of a group may be right."""
    prepared = []
    for s in sets:
        s = s.take(np.isin(s.group, s.group[s.right]))
        group = np.unique(s.group, return_inverse=True)[1]
        x = np.column_stack([s.features[name] for name in names]).astype(np.float32)
        prepared.append((x, s.right, group, _EXAMPLES / (group.max() + 1)))
    scale = np.mean([x.std(axis=0) for x, *_ in prepared], axis=0) + 0.01

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights = scaled / scale
        total, gradient = penalty / 2 * weights @ weights, penalty * weights
        for x, right, group, share in prepared:
            p = softmax(group, (x @ weights.astype(np.float32)).astype(float))
            reached = np.bincount(group, p * right) + 1e-12
            total -= share * np.log(reached).sum()
            gradient += share * ((p - p * right / reached[group]).astype(np.float32) @ x)
        return total, gradient / scale

    found = minimize(
        loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"ftol": 1e-5}
    )
    return found.x / scale


def leave_one_out(
    sets: Mapping[str, Labelled], penalty: float = 3.0
) -> dict[str, dict[str, float]]:
    """Per language the weights from the others, and under "all" those from all."""
    return {
        name: fit_weights([s for other, s in sets.items() if other != name], penalty)
        for name in [*sets, "all"]
    }
