"""Compare segments with a segmented word list, by the measure of SIGMORPHON 2022."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

import pandas as pd

from affixvec.core.words import fold
from affixvec.model import Model

Segmenter = Callable[[list[str]], list[list[str]]]


def in_common(gold: list[str], found: list[str]) -> int:
    """The length of the longest common subsequence."""
    above = [0] * (len(found) + 1)
    for morpheme in gold:
        row = [0]
        for i, other in enumerate(found):
            row.append(above[i] + 1 if morpheme == other else max(row[i], above[i + 1]))
        above = row
    return above[-1]


def compare(segmented: Mapping[str, list[str]], segment: Segmenter) -> dict[str, float]:
    """Precision, recall and F1 over all morphemes. Case counts, and spaces part morphemes too."""
    gold = [" ".join(morphemes).split() for morphemes in segmented.values()]
    found = [" ".join(morphemes).split() for morphemes in segment(list(segmented))]
    right = sum(map(in_common, gold, found, strict=True))
    ours = sum(map(len, found))
    true = sum(map(len, gold))
    return {
        "precision": right / max(ours, 1),
        "recall": right / max(true, 1),
        "f1": 2 * right / max(ours + true, 1),
    }


def morfessor(words: list[str]) -> Segmenter | None:
    """Morfessor Baseline, trained on these word types; None where it is not installed."""
    with suppress(ImportError):
        import random

        import morfessor

        morfessor.utils.show_progress_bar = False
        random.seed(0)
        model = morfessor.BaselineModel()
        model.load_data([(1, word) for word in words])
        model.train_batch()
        return lambda asked: [model.viterbi_segment(word)[0] for word in asked]
    return None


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


def measure_segments(model: Model, segmented: Mapping[str, list[str]]) -> pd.DataFrame:
    """A row per method and subset: all words, and those that the embedding lacks.

    For `affixvec`, also how often `explain` names a right base for a word of several morphemes.
    """
    words, rows = list(segmented), []
    unknown = [
        word for word, entry in zip(words, model.embedding.find(words), strict=True) if entry < 0
    ]
    for method, segment in {"affixvec": model.segments, "morfessor": morfessor(words)}.items():
        for subset, some in {"all": words, "unknown": unknown}.items() if segment else ():
            gold = {word: segmented[word] for word in some}
            row = {
                "method": method,
                "subset": subset,
                "words": len(some),
                **compare(gold, segment or model.segments),
            }
            rows.append(row | (_bases(model, gold) if method == "affixvec" else {}))
    return pd.DataFrame(rows).astype(dict.fromkeys(["complex", "named", "right"], "Int64"))


def _bases(model: Model, segmented: Mapping[str, list[str]]) -> dict[str, float]:
    words = [word for word, morphemes in segmented.items() if len(morphemes) > 1]
    told = zip(words, model.explain_all(map(fold, words)), strict=True)
    named = [is_base(e.base, segmented[word]) for word, e in told if e.base]
    return {
        "complex": len(words),
        "named": len(named),
        "right": sum(named),
        "accuracy": sum(named) / max(len(words), 1),
    }
