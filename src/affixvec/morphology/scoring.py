"""Linear scores over named features. `tuning/refit.py` fits the weights."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from affixvec.core.arrays import best_few, group_max

Features = dict[str, np.ndarray]
Weights = Mapping[str, Mapping[str, float]]  # per decision, a weight per feature

WEIGHTS: Weights = json.loads(Path(__file__).with_suffix(".json").read_bytes())


def score(features: Features, weights: Mapping[str, float]) -> np.ndarray:
    total = np.full(len(next(iter(features.values()))), weights.get("bias", 0), np.float32)
    for name, values in features.items():
        total += np.float32(weights[name]) * values
    return total


def probability(features: Features, weights: Mapping[str, float]) -> np.ndarray:
    """The logistic function of the score."""
    return 1 / (1 + np.exp(-score(features, weights).clip(-30, 30)))


def log_odds(p: np.ndarray) -> np.ndarray:
    p = p.clip(0.003, 0.997)
    return np.log(p / (1 - p))


def winners(group: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The row with the best score in each group, in the order of the groups."""
    return best_few(group, scores, 1)


def softmax(group: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Probabilities that sum to 1 in each group."""
    odds = np.exp(scores - group_max(group, scores, group.max(initial=0) + 1, -np.inf)[group])
    return odds / np.bincount(group, odds)[group]
