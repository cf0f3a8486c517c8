"""Say how a word is built, and where its estimated vector comes from."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from affixvec.core import limits
from affixvec.core.words import fold, tidy
from affixvec.morphology import text
from affixvec.morphology.edits import Edit, align
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.parents import COMPOUND, SIMPLE
from affixvec.morphology.segments import last_steps
from affixvec.unknown.analyses import FIRST, HYPHENS, LAST, SIMILAR, START, Analyser
from affixvec.unknown.estimator import Estimate

How = tuple[str, str | None, tuple[str, ...], tuple[str, ...]]  # source, base, rules, parts


class Analysis(NamedTuple):
    kind: int
    base: str
    steps: list[Edit]


@dataclass(frozen=True)
class Explanation:
    word: str
    known: bool  # it has a vector of its own; the rest then tells how the lexicon sees it
    source: str  # rules, compound, spelling, case, simple, ngrams or none
    base: str | None  # the known word that its clearest analysis starts from
    rules: tuple[str, ...]  # applied to the base, in order
    parts: tuple[str, ...]  # of a compound or hyphenated word
    confidence: float  # the expected cosine between its vector and a true one

    def __str__(self) -> str:
        how = {
            "rules": ", ".join([self.base or "", *self.rules]),
            "compound": " + ".join(self.parts),
            "spelling": f"spelled like {self.base}",
            "case": f"a variant of {self.base}",
            "simple": "a simple word",
            "ngrams": "no analysis; from character n-grams",
            "none": "no usable evidence",
        }[self.source]
        trust = "has its own vector" if self.known else f"confidence {self.confidence:.2f}"
        return f"{self.word}: {how} ({trust})"


def explain_known(words: list[str], matches: list[str], lexicon: Lexicon) -> list[Explanation]:
    """A form by its lemma, and a lemma by its parent. `matches` are the embedding's spellings."""
    folded, explained = [fold(word[: limits.ANALYSED_LENGTH]) for word in words], []
    lemmas = list(map(fold, text.lemmas(lexicon, folded)))
    for word, match, lower, lemma, step in zip(
        words, matches, folded, lemmas, last_steps(lexicon, folded), strict=True
    ):
        parts = tuple(filter(None, HYPHENS.split(word)))
        if tidy(match) != tidy(word):
            how: How = ("case", match, (), ())
        elif lemma != lower:
            how = (
                "rules",
                lemma,
                (str(align(lemma, lower)[0] or Edit(end=lemma, new_end=lower)),),
                (),
            )
        elif len(parts) > 1:
            how = ("compound", fold(parts[-1]), (), parts)
        elif step.kind == SIMPLE or not lower.isalpha():
            how = ("simple", None, (), ())
        elif step.kind == COMPOUND:
            how = ("compound", step.parent, (), (step.affix, step.parent))
        else:
            how = ("rules", step.parent, (str(align(step.parent, lower)[0]),), ())
        explained.append(Explanation(word, True, *how, 1.0))
    return explained


def explain_estimates(
    words: list[str], estimate: Estimate, analyser: Analyser
) -> list[Explanation]:
    found, edits, explained = estimate.readings.analyses, analyser.inverses.edits, []
    columns = (found[name].tolist() for name in ("kind", "base", "steps"))
    every = [
        Analysis(kind, fold(analyser.vectors.words[base]), [edits[i] for i in steps if i >= 0])
        for kind, base, steps in zip(*columns, strict=True)
    ]
    starts = found["word"].searchsorted(np.arange(len(words) + 1))
    for i, word in enumerate(words):
        own = slice(starts[i], starts[i + 1])
        if analyses := every[own]:
            how = _tell(_clearest(analyses, estimate.shares[own], word), analyses, word)
        else:
            how = ("ngrams" if estimate.confidence[i] else "none", None, (), ())
        explained.append(Explanation(word, False, *how, float(estimate.confidence[i])))
    return explained


def _clearest(analyses: list[Analysis], shares: np.ndarray, word: str) -> Analysis:
    """Among the analyses that weigh much, the best one that builds the word from a shorter one."""
    weighty = [analyses[i] for i in np.argsort(-shares) if 4 * shares[i] >= shares.max()]
    building = [a for a in weighty if a.kind not in (SIMILAR, START) and len(a.base) < len(word)]
    # A base that stands whole in the word is clearer than its sibling: unfollow, not unfollowed.
    return min(building or weighty[:1], key=lambda a: a.base not in fold(word))


def _tell(best: Analysis, analyses: list[Analysis], word: str) -> How:
    if best.kind in (FIRST, LAST):
        word = tidy(word) if len(tidy(word)) == len(fold(word)) else fold(word)
        cut = len(best.base) if best.kind == FIRST else len(word) - len(best.base)
        return "compound", best.base, (), (word[:cut], word[cut:])
    if HYPHENS.search(word) and len(analyses) > 1:
        return "compound", best.base, (), tuple(filter(None, HYPHENS.split(word)))
    rules = tuple(map(str, best.steps))
    return "rules" if rules else "spelling", best.base, rules, ()
