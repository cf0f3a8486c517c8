"""Which questions an embedding covers, and which words count as their right answers."""

from collections.abc import Callable, Mapping

import pandas as pd

from affixvec.core.language import fits
from affixvec.core.vectors import Vectors
from affixvec.core.words import fold
from affixvec.errors import InputError, examples, warn


def cover(questions: pd.DataFrame, vectors: Vectors) -> pd.DataFrame:
    """Per question: `known` (a, b and c have vectors), `covered` (an answer too) and `accepted`.

    Accepted are the answers in lower case.
    """
    asked = [questions[name].tolist() for name in "abc"]
    answers = questions["answers"].tolist()
    words = sorted(set().union(*asked, *answers))
    entry = dict(zip(words, vectors.find(words).tolist(), strict=True))
    known = [all(entry[word] >= 0 for word in abc) for abc in zip(*asked, strict=True)]
    return pd.DataFrame(
        {
            "known": known,
            "covered": [
                k and any(entry[d] >= 0 for d in ds) for k, ds in zip(known, answers, strict=True)
            ],
            "accepted": [sorted(set(map(fold, ds))) for ds in answers],
        }
    )


def suits(words: list[str], vectors: Vectors, name: str) -> bool:
    """False, with a warning, for a test set in another language than the embedding."""
    share = (vectors.find(words) >= 0).mean()
    if share < 0.5:
        theirs, ours = (next(iter(fits(some))) for some in (words, vectors.words))
        if share < 0.02 or theirs != ours:
            warn(f"left out {name}: it does not suit the vectors ({share:.0%} of its words known)")
            return False
    return True


def on_treebanks(
    treebanks: Mapping[str, pd.DataFrame],
    vectors: Vectors,
    measure: Callable[[pd.DataFrame], pd.DataFrame],
) -> pd.DataFrame:
    """The measures of those treebanks that are in the embedding's language."""
    tables = [pd.DataFrame({"treebank": pd.Series([], dtype=str)})]
    for source, treebank in treebanks.items():
        if suits(treebank["form"].value_counts().index.tolist(), vectors, source):
            tables.append(measure(treebank).assign(treebank=source.partition(".")[2]))
    return pd.concat(tables).convert_dtypes()


def check_coverage(
    coverage: pd.DataFrame, questions: pd.DataFrame, vectors: Vectors, names: str
) -> None:
    """Stop when no question can be asked of the vectors, and speak up when few can."""
    known = int(coverage["known"].sum())
    if 5 * known >= len(coverage):
        return
    words = pd.unique(questions[["a", "b", "c"]].to_numpy().ravel())
    cause = (
        f"few words match: {known:,} of {len(coverage):,} questions have vectors for their words. "
        f"The questions have {examples(words[vectors.find(words) < 0].tolist())}; "
        f"the vectors have {examples(vectors.words)}"
    )
    if not known:
        raise InputError(cause, names)
    warn(cause, names)
