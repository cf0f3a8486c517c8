"""Measure `explain` against a segmented word list: how often is the base that it names right?"""

import re
from collections.abc import Mapping

import pandas as pd

from affixvec.core.words import fold
from affixvec.model import Model


def is_base(base: str, morphemes: list[str]) -> bool:
    """Whether `base` spells a run of the word's morphemes, short of all of them.

    At a joint, a last letter may be dropped, changed or doubled (happy + ness). A single morpheme
    counts only if no other is over two letters longer, which keeps mere affixes out.
    """
    morphemes = [fold(morpheme) for morpheme in morphemes if morpheme]
    longest = max(map(len, morphemes))
    for start in range(len(morphemes)):
        for end in range(start + 1, len(morphemes) + (start > 0)):
            *inner, last = run = morphemes[start:end]
            pattern = "".join(re.escape(m[:-1]) + ".{0,2}" for m in inner) + re.escape(last)
            if max(map(len, run)) >= longest - 2 and re.fullmatch(pattern, base):
                return True
    return False


def measure_bases(model: Model, segmented: Mapping[str, list[str]]) -> pd.DataFrame:
    """Over the words of several morphemes: all of them, and those that the embedding lacks."""
    words = [word for word, morphemes in segmented.items() if len(morphemes) > 1]
    told = pd.DataFrame(
        [
            (e.known, bool(e.base), bool(e.base) and is_base(e.base or "", segmented[word]))
            for word, e in zip(words, model.explain_all(map(fold, words)), strict=True)
        ],
        columns=["known", "named", "right"],
    ).astype(bool)
    rows = [
        (name, len(some), some["named"].sum(), some["right"].sum(), some["right"].mean())
        for name, some in (("all", told), ("unknown", told[~told["known"]]))
    ]
    return pd.DataFrame(rows, columns=["subset", "words", "named", "right", "accuracy"])
