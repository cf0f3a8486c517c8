"""The candidates for one question, and what their spelling says about each."""

import math
from typing import NamedTuple

from affixvec.core.words import fold, recase, tidy
from affixvec.morphology.edits import Edit, align
from affixvec.morphology.families import Families
from affixvec.morphology.grouping import NO_FAMILY

NEAREST = 8  # candidates from the operator
_SPELLED = 5  # from the family's edits
_RESEMBLING = 3  # from the lexicon, changed much as the example is
MOST = NEAREST + _SPELLED + _RESEMBLING + 2  # with c itself, and c under the example's own edit
_RAREST = 1e-4  # the least probability of a spelling


class Query(NamedTuple):
    """What a shortlist depends on. Many questions share one."""

    family: int
    c: str
    like: str  # a word in the case that the answer should have
    edit: Edit | None  # the example's


class Spelling(NamedTuple):
    regular: float = 0  # one of the family's edits gives it
    likelihood: float = 0  # how likely that edit is for a word that ends as c does
    as_example: float = 0  # the example's own edit gives it
    like_example: float = 0  # or a near variant of that edit
    shared: float = 0  # share of letters kept
    other_family: float = 0  # its edit is at home in another family
    taken: float = 0  # the family derives it from another word
    unchanged: float = 0  # it is c itself


def propose(
    families: Families, query: Query, neighbours: list[str], by_spelling: bool
) -> dict[str, Spelling]:
    """c first, then the other candidates. `neighbours` are nearest to the operator's result."""
    c = fold(query.c)
    family = families[query.family] if query.family != NO_FAMILY else None
    spelled = family.spell(c) if family and by_spelling else {}
    copied = query.edit.apply(c) if query.edit else None
    forms = [*sorted(spelled, key=spelled.__getitem__, reverse=True)[:_SPELLED], copied]
    if query.edit and query.edit.side == "suffix":
        relatives = families.lexicon.starting_with(c[: max(len(c) - len(query.edit.end) - 2, 3)])
        alike = [word for word in relatives if query.edit.resembles(align(c, word)[0])]
        forms += alike[:_RESEMBLING]
    candidates = {form: recase(form, query.like) for form in forms if form}
    for word in [word for word in neighbours if fold(word) != c][:NEAREST]:
        candidates.setdefault(fold(word), word)
    candidates.pop(c, None)
    described = {tidy(query.c): Spelling(unchanged=1)}
    for form, word in candidates.items():
        edit, kept = align(c, form)
        share = spelled.get(form, 0.0)
        homes = families.of_edit.get(edit, {}) if edit and not share else {}
        elsewhere = max((pairs for f, pairs in homes.items() if f != query.family), default=0)
        origins = family.sources.get(form, ()) if family else ()
        described[word] = Spelling(
            share > 0,
            math.log(max(share, _RAREST) / _RAREST) / 10,
            form == copied,
            form == copied or bool(query.edit and query.edit.resembles(edit)),
            kept / min(len(c), len(form)),
            math.log1p(elsewhere) / 5,
            bool(origins) and c not in origins,
        )
    return described
