"""Say how a word is built, and where its estimated vector comes from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from affixvec.core import limits
from affixvec.core.words import fold, tidy
from affixvec.morphology import text
from affixvec.morphology.edits import Edit, align
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.parents import COMPOUND, SIMPLE
from affixvec.morphology.scoring import winners
from affixvec.morphology.segments import last_steps
from affixvec.unknown.analyses import CHAIN, END, FIRST, LAST, RULE
from affixvec.unknown.estimator import Estimate, UnknownWords

How = tuple[str, str | None, tuple[str, ...], tuple[str, ...]]  # source, base, rules, parts


class Analysis(NamedTuple):
    kind: int
    base: str
    steps: list[Edit]
    weight: float


@dataclass(frozen=True)
class Explanation:
    word: str
    known: bool  # it has a vector of its own; the rest then tells how the lexicon sees it
    source: str  # rules, compound, spelling, ending, shape, case, simple, ngrams or none
    base: str | None  # the known word that its clearest analysis starts from
    rules: tuple[str, ...]  # applied to the base, in order
    parts: tuple[str, ...]  # of a compound or hyphenated word
    confidence: float  # the expected cosine between its vector and a true one

    def __str__(self) -> str:
        how = {
            "rules": ", ".join([self.base or "", *self.rules]),
            "compound": " + ".join(self.parts),
            "spelling": f"spelled like {self.base}",
            "ending": f"ends like {self.base}",
            "shape": "like the known tokens of its shape",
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
        parts = tuple(filter(None, re.split("[-‐–_/ ]+", word)))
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


def explain_estimates(tokens: list[str], unknown: UnknownWords) -> list[Explanation]:
    estimate, explained = unknown.estimate(tokens, np.full(len(tokens), -1)), []
    parts, of_words = (
        estimate.parts,
        dict(zip(estimate.words.tolist(), _of_words(estimate, unknown), strict=True)),
    )
    starts = parts.token.searchsorted(np.arange(len(tokens) + 1)).tolist()
    for token, first, stop, confidence in zip(
        tokens, starts, starts[1:], estimate.confidence.tolist(), strict=False
    ):
        own = tuple(parts.text[first:stop])
        if not confidence:
            how: How = ("none", None, (), ())
        elif len(own) > 1:
            known = [
                fold(part)
                for part, entry in zip(own, parts.entry[first:stop], strict=True)
                if entry >= 0
            ]
            how = ("compound", max(known[::-1], key=len, default=None), (), own)
        elif parts.entry[first] >= 0:
            how = ("case", own[0], (), ())
        else:
            how = of_words.get(first, ("shape", None, (), ()))
        explained.append(Explanation(token, False, *how, confidence))
    return explained


def _of_words(estimate: Estimate, unknown: UnknownWords) -> Iterator[How]:
    """For each part that is an unknown word."""
    found, variants, mixed = estimate.evidence.analyses, estimate.evidence.variants, estimate.mixed
    edits, spell = (
        unknown.sources.edits.edits,
        partial(unknown.fitted.known.words, vectors=unknown.lexicon.vectors),
    )
    columns = found.kind.tolist(), spell(found.base), found.steps.tolist(), mixed.weights.tolist()
    every = [
        Analysis(kind, base, [edits[i] for i in steps if i >= 0], weight)
        for kind, base, steps, weight in zip(*columns, strict=True)
    ]
    likely = winners(variants.word, np.where(variants.bases[:, 0] < 0, -1, mixed.probabilities))
    likely = likely[mixed.signs["copied"] > 0.5]
    copies = {
        variants.word[i]: spell(variants.bases[i, variants.bases[i] >= 0])[::-1] for i in likely
    }
    starts = found.word.searchsorted(np.arange(len(estimate.words) + 1)).tolist()
    for i, part in enumerate(estimate.words.tolist()):
        if bases := copies.get(i):
            yield (
                ("compound", bases[-1], (), tuple(bases))
                if bases[1:]
                else ("spelling", bases[0], (), ())
            )
        elif analyses := every[starts[i] : starts[i + 1]]:
            yield _told(_clearest(analyses, estimate.parts.text[part]), estimate.parts.text[part])
        else:
            yield "ngrams", None, (), ()


def _clearest(analyses: list[Analysis], word: str) -> Analysis:
    """Among the analyses that weigh much, the best one that builds the word from a shorter one."""
    analyses = sorted(analyses, key=lambda a: -a.weight)
    weighty = [a for a in analyses if 8 * a.weight >= analyses[0].weight]
    building = [
        a for a in weighty if a.kind in (RULE, CHAIN, FIRST, LAST) and len(a.base) < len(word)
    ]
    # A base that stands whole in the word is clearer than its sibling: unfollow, not unfollowed.
    return min(building or weighty[:1], key=lambda a: a.base not in fold(word))


def _told(best: Analysis, word: str) -> How:
    if best.kind in (FIRST, LAST):
        word = word if len(word) == len(fold(word)) else fold(word)
        cut = len(best.base) if best.kind == FIRST else len(word) - len(best.base)
        return "compound", best.base, (), (word[:cut], word[cut:])
    source = "rules" if best.steps else "ending" if best.kind == END else "spelling"
    return source, best.base, tuple(map(str, best.steps)), ()


def explain(words: list[str], unknown: UnknownWords) -> list[Explanation]:
    vectors = unknown.lexicon.vectors
    found = vectors.index.find(words).tolist()
    known, new = (
        [w for w, i in zip(words, found, strict=True) if (i < 0) == lacks]
        for lacks in (False, True)
    )
    matches = [vectors.words[i] for i in found if i >= 0]
    of_known = iter(explain_known(known, matches, unknown.lexicon) if known else ())
    of_new = iter(explain_estimates(new, unknown) if new else ())
    return [next(of_new if i < 0 else of_known) for i in found]
