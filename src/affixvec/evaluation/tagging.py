"""Do estimated vectors help a task? A linear part-of-speech tagger that sees each token alone."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from affixvec.core.arrays import unit
from affixvec.core.words import fold
from affixvec.errors import InputError, examples
from affixvec.evaluation.hidden_words import by_ngrams, mean_vector
from affixvec.evaluation.scores import interval
from affixvec.model import Model

COLUMNS = ["method", "subset", "tokens", "accuracy", "low", "high"]


def splits(treebank: pd.DataFrame) -> list[pd.DataFrame]:
    """The tagged tokens of the development and the test files, as form, tag and count."""
    found = []
    for split in ("dev", "test"):
        own = treebank["file"].str.contains(rf"(?i)(?:^|[^a-z]){split}(?:el\w*)?[^a-z]")
        if not (own := own & (treebank["tag"] != "_")).any():
            files = examples(treebank["file"].unique().tolist())
            raise InputError(
                f"tagging needs tagged files with dev and with test in their names, not {files}"
            )
        found.append(treebank[own].groupby(["form", "tag"]).size().rename("count").reset_index())
    if found[0]["tag"].nunique() < 2:
        raise InputError("tagging needs at least two tags in the development files")
    return found


def _spelling(form: str) -> dict[str, bool]:
    features = {f"-{fold(form)[-size:]}": True for size in range(1, min(len(form), 4) + 1)}
    return features | {
        "capital": form[:1].isupper(),
        "capitals": form.isupper(),
        "digit": any(map(str.isdigit, form)),
        "no letter": not any(map(str.isalpha, form)),
    }


def measure_tagging(model: Model, train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """A row per method and subset. The methods differ only in what they give an unknown token."""
    from scipy.sparse import csr_array, hstack
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    forms = [*train["form"], *test["form"]]
    entries = model.embedding.find(forms)
    unknown = [form for form, entry in zip(forms, entries, strict=True) if entry < 0]

    def vectors(guess: Callable[[list[str]], np.ndarray]) -> csr_array:
        rows = model.embedding.unit(entries)
        rows[entries < 0] = unit(guess(unknown))
        return csr_array(np.column_stack([4 * rows, entries < 0]))

    features = DictVectorizer(dtype=np.float32).fit_transform(map(_spelling, forms))
    mean, ours = vectors(mean_vector(model)), vectors(model.vectors)
    inputs = {
        "mean vector": [mean],
        "features": [features],
        "mean vector + features": [mean, features],
        "n-gram vectors": [vectors(by_ngrams(model))],
        "affixvec": [ours],
        "affixvec + features": [ours, features],
    }
    correct = []
    for parts in inputs.values():
        x = hstack(parts, "csr")
        # Each form counts by the root of its frequency, since unknown tokens are like rare ones.
        tagger = LogisticRegression(solver="newton-cg", tol=1e-3)
        tagger.fit(x[: len(train)], train["tag"], np.sqrt(train["count"]))
        correct.append((tagger.predict(x[len(train) :]) == test["tag"]).to_numpy())
    token, rows = np.arange(len(test)).repeat(test["count"]), []
    for subset, some in {"all": token, "unknown": token[entries[len(train) :][token] < 0]}.items():
        if len(some):
            right = np.array(correct)[:, some]
            bounds = interval(right, pd.factorize(test["form"])[0][some])
            rows += [
                (m, subset, len(some), r.mean(), *b)
                for m, r, b in zip(inputs, right, bounds, strict=True)
            ]
    return pd.DataFrame(rows, columns=COLUMNS)
