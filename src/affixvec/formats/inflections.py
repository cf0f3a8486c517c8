"""UniMorph tables of lemma, form and tags, and the reinflection questions that they give."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from affixvec.core.words import fold
from affixvec.formats.tables import Row

Paradigm = dict[str, list[str]]  # the forms of each slot
QUESTIONS = 3000
LEAST_FREQUENCY = 100  # per billion, of every form in a question
_TAGS = re.compile(r"[A-Z0-9][\w.+/(){},|-]*(;[\w.+/(){},|-]+)+")
_PARTS = {"N": "nouns", "V": "verbs", "ADJ": "adjectives"}


def is_inflection_table(rows: list[Row]) -> bool:
    sample = rows[:: 1 + len(rows) // 200]
    return 2 * sum(
        len(row.fields) == 3 and bool(_TAGS.fullmatch(row.fields[2])) for row in sample
    ) > len(sample)


def paradigms_of(
    rows: list[Row], is_common: Callable[[Sequence[str]], np.ndarray] | None
) -> dict[str, list[Paradigm]]:
    """By part of speech, the paradigms with two slots or more of common single words."""
    listed = [row.fields for row in rows if len(row.fields) == 3 and " " not in row.fields[1]]
    common = is_common([form for _, form, _ in listed]) if is_common else np.ones(len(listed))
    found: dict[tuple[str, str], Paradigm] = defaultdict(lambda: defaultdict(list))
    for (lemma, form, tags), usable in zip(listed, common, strict=True):
        parts = [tag.split(".")[0] for tag in tags.split(";")]
        if usable:
            found[next((_PARTS[p] for p in parts if p in _PARTS), parts[0]), lemma][tags].append(
                form
            )
    by_part = defaultdict(list)
    for (part, _), paradigm in found.items():
        if len(paradigm) > 1:
            by_part[part].append(dict(paradigm))
    return {part: some for part, some in sorted(by_part.items()) if len(some) > 1}


def draw_questions(
    paradigms: dict[str, list[Paradigm]],
    number: int = QUESTIONS,
    seed: int = 0,
    unchanged: float = 0,
) -> pd.DataFrame:
    """Two slots of two words of one part of speech, with as many questions for each part.

    Where b fills several slots, c's form in any of them is right. Only the share `unchanged` of
    the questions may have c as an answer.
    """
    random, found = np.random.default_rng(seed), dict[tuple[str, str, str], tuple[object, ...]]()
    for part, some in paradigms.items():
        wanted, same = len(found) + number // len(paradigms), 0
        for _ in range(50 * number):
            first, second = (some[i] for i in random.integers(len(some), size=2))
            if len(found) == wanted:
                break
            if first is second or len(slots := [slot for slot in first if slot in second]) < 2:
                continue
            source, target = (slots[i] for i in random.permutation(len(slots))[:2])
            a, b, c = first[source][0], first[target][0], second[source][0]
            answers = sorted({form for slot in slots if b in first[slot] for form in second[slot]})
            echo = fold(c) in map(fold, answers)
            if fold(a) != fold(b) and (
                not echo or (len(answers) == 1 and same < unchanged * number / len(paradigms))
            ):
                found[a, b, c], same = (part, a, b, c, answers), same + echo
    return pd.DataFrame(found.values(), columns=["section", "a", "b", "c", "answers"])
