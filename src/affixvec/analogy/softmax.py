"""Weights for choosing one item from each of many lists: a conditional logit model."""

import numpy as np

_PULL = 0.1


def fit_softmax(
    features: np.ndarray, among: np.ndarray, right: np.ndarray, start: np.ndarray
) -> np.ndarray:
    """The weights, pulled toward `start`, under which the right items are likeliest.

    `features` is lists × places × features; `among` and `right` mark the places that are on offer
    and the one that is right. Newton's method, with the step halved until the loss falls.
    """
    usable = (right & among).any(axis=1)
    features, among, right = features[usable].astype(float), among[usable], (right & among)[usable]
    flat, truth = features.reshape(-1, len(start)), features[right].sum(axis=0)

    def loss_of(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = np.where(among, (flat @ weights).reshape(among.shape), -np.inf)
        top = scores.max(axis=1, keepdims=True)
        total = top + np.log(np.exp(scores - top).sum(axis=1, keepdims=True))
        pull = _PULL / 2 * ((weights - start) ** 2).sum()
        return total.sum() - truth @ weights + pull, np.exp(scores - total)

    weights, (loss, p) = start, loss_of(start)
    for _ in range(30):
        means = (p[:, None] @ features)[:, 0]
        gradient = means.sum(axis=0) - truth + _PULL * (weights - start)
        hessian = (flat.T * p.ravel()) @ flat - means.T @ means + _PULL * np.eye(len(start))
        step = np.linalg.solve(hessian, gradient)
        if step @ gradient < 1e-2:
            break
        while (trial := loss_of(weights - step))[0] > loss:
            step /= 2
        weights, (loss, p) = weights - step, trial
    return weights
