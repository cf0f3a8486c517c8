"""Step 5 of the paper, second half: fall back on a baseline where the operator is unsure."""

from collections.abc import Sequence

import numpy as np
import pandas as pd


def needs_fallback(predictions: pd.DataFrame, min_cosine: float) -> np.ndarray:
    return ~(predictions["cosine"] >= min_cosine).to_numpy()


def with_fallback(
    predictions: pd.DataFrame, backup: Sequence[str | None], min_cosine: float
) -> pd.DataFrame:
    """Columns answer, rule, cosine and fallback."""
    fallback = needs_fallback(predictions, min_cosine)
    answer = predictions["prediction"].mask(fallback, pd.Series(list(backup), dtype=str))
    return predictions[["rule", "cosine"]].assign(answer=answer, fallback=fallback)
