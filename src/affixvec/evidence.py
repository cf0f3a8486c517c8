"""A shortlist of answers for each question, and the evidence on each: vectors, spelling, counts."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from affixvec.choice import weigh_families
from affixvec.edits import Edit, align
from affixvec.families import Families
from affixvec.grouping import NO_FAMILY
from affixvec.parallel import spans
from affixvec.search import nearest, unit
from affixvec.vectors import Vectors
from affixvec.words import fold, recase, tidy

# docs/affixvec.md says what each feature means.
SOURCES = {
    "vectors": [
        "has_vector",
        "forward",
        "backward",
        "to_c",
        "to_b",
        "to_a",
        "offset",
        "kind",
        "nearest",
    ],
    "spelling": [
        "regular",
        "likelihood",
        "as_example",
        "telling",
        "shared",
        "other_family",
        "taken",
        "unchanged",
    ],
    "counts": ["listed", "frequency", "surprise", "frequent_irregular"],
}
FEATURES = [name for names in SOURCES.values() for name in names]
COLUMN = {name: column for column, name in enumerate(FEATURES)}

_NEAREST = 8  # candidates from the operator
_SPELLED = 6  # candidates from the family's edits
_WIDTH = _NEAREST + _SPELLED + 3  # and c itself, c changed as the example is, and a spare place
_RAREST = 1e-4  # the least probability of a spelling


class Query(NamedTuple):
    """What a shortlist depends on. Many questions share one."""

    family: int
    c: str
    like: str  # a word in the case that the answer should have
    edit: Edit | None  # the example's own, if it fits c


@dataclass
class Shortlists:
    """Arrays with a row per question, and in it a place per candidate. The first is c itself."""

    family: np.ndarray
    words: np.ndarray  # "" in unused places
    features: np.ndarray  # the last axis is FEATURES
    has_vectors: np.ndarray  # whether the vectors can say anything about the question

    def __getitem__(self, name: str) -> np.ndarray:
        return self.features[..., COLUMN[name]]


def shortlist(
    families: Families,
    vectors: Vectors,
    questions: list[tuple[str, str, str]],
    sources: Collection[str] = tuple(SOURCES),
    rank: int = 0,
) -> tuple[Shortlists, np.ndarray]:
    """The lists under each question's `rank`th family, and how well that family suits it.

    Leaving "vectors" or "spelling" out of `sources` keeps it from proposing anything, too.
    """
    numbers: dict[str, int] = {}
    abc = np.array([[numbers.setdefault(word, len(numbers)) for word in q] for q in questions])
    words = list(numbers)
    units = _units(vectors, vectors.find(words)) * ("vectors" in sources)
    placed, known = families.space(units), units.any(axis=1)
    examples, example = np.unique(abc[:, 0] * len(words) + abc[:, 1], return_inverse=True)
    a, b = np.divmod(examples, len(words))
    edits = [
        align(fold(words[i]), fold(words[j]))[0] if "spelling" in sources else None
        for i, j in zip(a, b, strict=True)
    ]
    options = weigh_families(families, edits, placed[a], placed[b])
    family, prior = options.family[example, rank], options.score[example, rank]
    queries: dict[Query, int] = {}
    asked = []
    for (first, second, c), f, i in zip(questions, family.tolist(), example.tolist(), strict=True):
        like = second if first[:1].isupper() != second[:1].isupper() else c
        edit = edit if (edit := edits[i]) and edit.apply(fold(c)) else None
        asked.append(queries.setdefault(Query(f, c, like, edit), len(queries)))
    third = units[[numbers[query.c] for query in queries]]
    shared, entries = _describe(families, vectors, list(queries), third, "spelling" in sources)
    lists = Shortlists(
        family, shared.words[asked], shared.features[asked], shared.has_vectors[asked]
    )
    for span in spans(len(abc), 512):
        example_words = units[abc[span, :2]] * known[abc[span, :2]].all(axis=1)[:, None, None]
        cosines = _units(vectors, entries[asked[span]]) @ example_words.swapaxes(1, 2)
        lists["to_a"][span], lists["to_b"][span] = cosines[..., 0], cosines[..., 1]
    return lists, prior


def _units(vectors: Vectors, entries: np.ndarray) -> np.ndarray:
    """Unit vectors in any shape, and zero for entry -1."""
    rows = vectors.table[entries]
    rows *= ((entries >= 0) / vectors.norms[entries])[..., None]
    return rows


def _describe(
    families: Families, vectors: Vectors, queries: list[Query], c: np.ndarray, propose: bool
) -> tuple[Shortlists, np.ndarray]:
    """Each query's candidates with all features that do not depend on a and b, and their entries."""
    lexicon, shape = families.lexicon, (len(queries), _WIDTH)
    family = np.array([query.family for query in queries], int)
    usable = c.any(axis=1) & (family != NO_FAMILY)
    lists = Shortlists(
        family, np.full(shape, "", object), np.zeros((*shape, len(FEATURES)), np.float32), usable
    )
    groups = {f: np.flatnonzero(usable & (family == f)) for f in set(family[usable].tolist())}
    targets = np.zeros_like(c)
    for f, rows in groups.items():
        targets[rows] = families[f].operator(c[rows])
    near = np.full((len(queries), _NEAREST + 1), -1)
    distinct, first, which = np.unique(
        [f"{q.family} {q.c}" for q in queries], return_index=True, return_inverse=True
    )
    searched = first[usable[first]]
    near[searched] = nearest(lexicon.vectors, targets[searched], k=_NEAREST + 1).entries
    near = near[first[which]]
    spelling = slice(COLUMN["regular"], COLUMN["unchanged"] + 1)
    for row, query in enumerate(queries):
        neighbours = [lexicon.vectors.words[i] for i in near[row].tolist() if i >= 0]
        listed = _by_spelling(families, query, neighbours, propose)
        lists.words[row, : len(listed)] = list(listed)
        lists.features[row, : len(listed), spelling] = list(listed.values())
    used = lists.words != ""
    which, words = pd.factorize(lists.words[used])
    entries, levels = np.full(shape, -1), np.zeros(shape, np.float32)
    entries[used], levels[used] = vectors.find(words)[which], lexicon.log_frequency(words)[which]
    entries[~usable] = -1
    for f, group in groups.items():
        for rows in (group[span] for span in spans(len(group), 512)):
            evidence = _by_vectors(families, f, c[rows], targets[rows], vectors, entries[rows])
            for name, values in evidence.items():
                lists[name][rows] = values * (entries[rows] >= 0)
    weigh_counts(lists, families, levels)
    return lists, entries


def _by_vectors(
    families: Families,
    f: int,
    c: np.ndarray,
    target: np.ndarray,
    vectors: Vectors,
    entries: np.ndarray,
) -> dict[str, np.ndarray]:
    """The vector features. Operator cosines are taken against what is usual in the family."""
    forward, backward = families[f].operator, families[f ^ 1].operator
    distinct, which = np.unique(entries, return_inverse=True)
    d, c = _units(vectors, distinct), c[:, None]
    placed = families.space(d)
    fit = np.where(entries >= 0, np.vecdot(d[which], target[:, None]), -1)
    return {
        "has_vector": entries >= 0,
        "forward": fit - forward.quality,
        "backward": np.vecdot(backward(d)[which], c) - backward.quality,
        "to_c": np.vecdot(d[which], c),
        "offset": unit(placed[which] - placed[which[:, :1]]) @ families.profiles[0, f],
        "kind": (unit(placed) @ families.profiles[2, f])[which],
        "nearest": fit == fit[:, 1:].max(axis=1, keepdims=True),
    }


def weigh_counts(lists: Shortlists, families: Families, levels: np.ndarray) -> None:
    """Fill in the features from counts, given the candidates' log frequencies."""
    floor, of_c = families.lexicon.floor, levels[:, :1]
    ratios = {
        f: families[f].ratio if f != NO_FAMILY else (0.0, 9.0) for f in set(lists.family.tolist())
    }
    centre, spread = np.array([ratios[f] for f in lists.family.tolist()]).T[..., None]
    regular = np.maximum(lists["regular"], lists["as_example"])
    lists["listed"][:] = levels > floor + 0.1
    lists["frequency"][:] = levels - floor
    lists["surprise"][:] = np.log1p(((levels - np.maximum(of_c + centre, floor)) / spread) ** 2)
    lists["frequent_irregular"][:] = np.minimum(np.minimum(levels, of_c) - 4, 0.5) * (1 - regular)


def _by_spelling(
    families: Families, query: Query, neighbours: list[str], propose: bool
) -> dict[str, tuple[float, ...]]:
    """The candidates, each with its spelling features."""
    c = fold(query.c)
    family = families[query.family] if query.family != NO_FAMILY else None
    spelled = family.spell(c) if family and propose else {}
    copied = query.edit.apply(c) if query.edit else None
    # That the example has a family's usual edit tells little. A rarer one is a strong hint.
    telling = 1 - family.rules[query.edit] / len(family.a) if family and query.edit else 0
    candidates = {c: tidy(query.c)}
    for form in filter(
        None, [*sorted(spelled, key=spelled.__getitem__, reverse=True)[:_SPELLED], copied]
    ):
        candidates.setdefault(form, recase(form, query.like))
    for word in [word for word in neighbours if fold(word) != c][:_NEAREST]:
        candidates.setdefault(fold(word), word)
    described = {candidates.pop(c): (0.0,) * 7 + (1.0,)}
    for form, word in candidates.items():
        edit, kept = align(c, form)
        share = spelled.get(form, 0.0)
        elsewhere = [
            n for f, n in families.of_edit.get(edit or Edit(), {}).items() if f != query.family
        ]
        origins = family.sources.get(form, ()) if family else ()
        described[word] = (
            share > 0,
            math.log(max(share, _RAREST) / _RAREST) / 10,
            form == copied,
            telling * (form == copied),
            kept / min(len(c), len(form)),
            0 if share else math.log1p(max(elsewhere, default=0)) / 5,
            bool(origins) and c not in origins,
            0,
        )
    return described
