"""Does a known word in disguise still get its own vector?"""

import random
from collections.abc import Callable

import numpy as np
import pandas as pd

from affixvec.core.search import nearest
from affixvec.model import Model
from affixvec.unknown.disguises import drawn_out, swapped
from affixvec.unknown.filling import filled

_MARKED = ["#{}", '"{}"', "({})", "{},", "{}...", "*{}*", "“{}”", "@{}", "{}!!", "{}\n"]
DISGUISES: dict[str, Callable[[str, random.Random], str]] = {
    "marks": lambda word, chance: chance.choice(_MARKED).format(word),
    "possessive": lambda word, _: word + "'s",
    "drawn out": drawn_out,
    "swapped": swapped,
}


def measure_disguises(model: Model, among: int = 50_000, sample: int = 1000) -> pd.DataFrame:
    """A row per disguise: how often the word itself is the nearest of the most frequent words.

    The words have seven or more letters, and are among the first fifth of those. A token that the
    embedding has is left out.
    """
    known, vectors, chance = model.unknown.fitted.known, model.embedding, random.Random(1)
    frequent = vectors.subset(known.position[:among])
    words = frequent.words
    long = [word for word in words[: among // 5] if len(word) >= 7 and word.isalpha()]
    long, rows = chance.sample(long, min(sample, len(long))), []
    for name, disguise in DISGUISES.items():
        tokens = [disguise(word, chance) for word in long]
        if len(new := np.flatnonzero(vectors.find(tokens) < 0)):
            estimates, confidence = filled(model.unknown, [tokens[i] for i in new])
            found = nearest(frequent, estimates).entries[:, 0] == frequent.find(long)[new]
            rows.append((name, len(new), found.mean(), confidence.mean()))
    return pd.DataFrame(rows, columns=["disguise", "words", "found", "confidence"])
