"""Which questions an embedding covers, and which words count as their right answers."""

import pandas as pd

from affixvec.errors import InputError, examples, warn
from affixvec.vectors import Vectors
from affixvec.words import fold


def cover(questions: pd.DataFrame, vectors: Vectors) -> pd.DataFrame:
    """Per question: `known` (a, b and c have vectors), `covered` (an answer too) and `accepted`.

    Accepted are the answers and all words that share their vectors, in lower case.
    """
    asked = [questions[name].tolist() for name in "abc"]
    answers = questions["answers"].tolist()
    words = sorted(set().union(*asked, *answers))
    entry = dict(zip(words, vectors.find(words).tolist(), strict=True))
    same = {
        w: {fold(s) for s in [w, *(vectors.spellings(e) if e >= 0 else [])]}
        for w, e in entry.items()
    }
    known = [all(entry[word] >= 0 for word in abc) for abc in zip(*asked, strict=True)]
    return pd.DataFrame(
        {
            "known": known,
            "covered": [
                k and any(entry[d] >= 0 for d in ds) for k, ds in zip(known, answers, strict=True)
            ],
            "accepted": [sorted(set().union(*(same[d] for d in ds))) for ds in answers],
        }
    )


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
