"""Take words apart into their morphemes, a step at a time: unhappiness, unhappy, happy."""

import numpy as np
import pandas as pd

from affixvec.core.arrays import spans, unit
from affixvec.core.threads import in_parallel
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.edits import align
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.parents import COMPOUND, KINDS, PREFIX, SIMPLE, SUFFIX, Step
from affixvec.morphology.scoring import score, winners
from affixvec.morphology.spaces import centred

_DEEPEST = 8  # steps


def last_steps(lexicon: Lexicon, words: list[str]) -> list[Step]:
    """For each lower-case word, the step from its parent."""
    batches = in_parallel(lambda span: _last_steps(lexicon, words[span]), spans(len(words), 4096))
    return [step for batch in batches for step in batch]


def _last_steps(lexicon: Lexicon, words: list[str]) -> list[Step]:
    if not len(lexicon.listed):
        return [Step(SIMPLE, word, "") for word in words]
    lemmas, rows = lexicon.lemmas(words), lexicon.listed.find(words)
    options = lexicon.parents.options(words, lemmas)
    # A frequent word may well be simple (corner, carpet); a rare one seldom is.
    rarity = np.where(rows < 0, 1, rows / CONSTANTS.frequent).clip(max=1)[options.word]
    scores = score(options.features, lexicon.weights["parent"])
    best = winners(
        options.word,
        scores
        - (options.kind == SIMPLE) * (CONSTANTS.rare_splits * rarity - CONSTANTS.stays_whole),
    )
    kinds = options.kind[best].tolist()
    details = options.detail[best].tolist()
    steps = list(map(lexicon.parents.step, words, kinds, details, strict=True))
    heads = lexicon.heads(lexicon.listed.find([step.parent for step in steps]))
    for i, step in enumerate(steps):
        is_form = rows[i] >= 0 and lexicon.head[rows[i]] != rows[i]
        if (
            is_form
            and step.kind in (SIMPLE, SUFFIX)
            and (step.kind == SIMPLE or heads[i] != lexicon.head[rows[i]])
        ):
            steps[i] = _inflection(lexicon, rows[i]) or step
    return steps


def _inflection(lexicon: Lexicon, row: int) -> Step | None:
    """From a form's head: by its own affix, or by the suffix that it stands for (mouse + s)."""
    listed, suffixes, pair = lexicon.listed, lexicon.parents.suffixes, [lexicon.head[row], row]
    head, word = (listed.words[i] for i in pair)
    edit, _ = align(head, word)
    inflections = suffixes[suffixes["inflected"] > CONSTANTS.likely_link][:30]
    regular = edit and lexicon.rules.pairs(lexicon.rules.find([edit]))[0] >= CONSTANTS.large_rule
    if edit and regular and not edit.inner:
        if edit.new_start and not edit.start:
            return Step(PREFIX, head, edit.new_start, edit.new_end)
        usual = (
            x
            for x in inflections["affix"]
            if word.endswith(x) and abs(len(x) - len(edit.new_end)) < 2
        )
        return (
            Step(SUFFIX, head, next(usual, edit.new_end))
            if edit.new_end and len(word) >= len(head)
            else None
        )
    if not len(inflections) or (listed.entry[pair] < 0).any():
        return None
    source, target = lexicon.spaces.grammar(
        centred(lexicon.vectors, listed.entry[pair], lexicon.spaces.centre)
    )
    cosines = np.stack(inflections["direction"].tolist()) @ unit(target - source)
    best = (cosines + 0.05 * np.log(inflections["pairs"].to_numpy())).argmax()
    return (
        Step(SUFFIX, head, inflections["affix"].iloc[best])
        if cosines[best] > CONSTANTS.irregular_affix
        else None
    )


def segment(lexicon: Lexicon, words: list[str]) -> list[list[str]]:
    """Each lower-case word's morphemes, spelled as they are alone: happy, not happi."""
    steps: dict[str, Step] = {}
    new = list(dict.fromkeys(words))
    for _ in range(_DEEPEST):
        found = last_steps(lexicon, new)
        steps |= zip(new, found, strict=True)
        parts = [step.parent for step in found] + [s.affix for s in found if s.kind == COMPOUND]
        if not (new := [part for part in dict.fromkeys(parts) if part not in steps]):
            break

    def morphemes(word: str, above: tuple[str, ...] = ()) -> list[str]:
        if len(above) >= _DEEPEST or steps[word].kind == SIMPLE or steps[word].parent in above:
            return [word]
        (kind, parent, affix, closing), above = steps[word], (*above, word)
        if kind == SUFFIX:
            return [*morphemes(parent, above), affix]
        first = morphemes(affix, above) if kind == COMPOUND else [affix]
        return first + morphemes(parent, above) + [closing] * bool(closing)

    return list(map(morphemes, words))


def lexicon_table(lexicon: Lexicon) -> pd.DataFrame:
    """A row per listed word: its lemma, and for a lemma the last step by which it was built."""
    words, listed = lexicon.listed.words, lexicon.listed
    table = pd.DataFrame({"word": words, "lemma": lexicon.lemmas(words)}, dtype=str)
    table = table.assign(per_billion=10**listed.log_frequency, has_vector=listed.entry >= 0)
    lemmas = table["lemma"].unique().tolist()
    steps = [
        (KINDS[s.kind], s.parent, s.affix) if s.kind else (KINDS[0], None, None)
        for s in last_steps(lexicon, lemmas)
    ]
    return table.merge(
        pd.DataFrame(steps, columns=["built_by", "parent", "affix"], dtype=str).assign(
            lemma=pd.Series(lemmas, dtype=str)
        ),
        how="left",
    )
