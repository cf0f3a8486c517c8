"""A shortlist of answers for each question, and the evidence on each: vectors, spelling, counts."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from affixvec.analogy.shortlist import MOST, NEAREST, Query, Spelling, propose
from affixvec.core.arrays import groups, spans, unit
from affixvec.core.search import nearest
from affixvec.core.vectors import Vectors
from affixvec.core.words import fold
from affixvec.morphology.edits import align
from affixvec.morphology.families import Families
from affixvec.morphology.grouping import NO_FAMILY
from affixvec.morphology.membership import weigh_families

Question = tuple[str, str, str]

SOURCES = {
    "vectors": (
        "has_vector",
        "forward",  # cosine to the operator's result, against what is usual in the family
        "backward",  # the same for c, under the reverse operator
        "nearest",  # no candidate is nearer to the operator's result
        "to_c",  # plain cosine
        "offset",  # in the families' space from here on: its offset from c against the family's
        "kind",  # itself against the family's targets
        "example_offset",  # its offset from c against b - a
        "to_b",
        "to_a",
    ),
    "spelling": Spelling._fields,
    "counts": (
        "listed",  # in the word list
        "frequency",
        "surprise",  # how far its frequency is from what c's and the family's ratio suggest
        "frequent_irregular",  # only frequent words can afford to be irregular
    ),
}
FEATURES = [name for names in SOURCES.values() for name in names]
COLUMN = {name: column for column, name in enumerate(FEATURES)}


@dataclass
class Shortlists:
    """Arrays with a row per question, and in it a place per candidate. The first is c itself."""

    family: np.ndarray
    words: np.ndarray  # "" in unused places; the last is always unused
    features: np.ndarray  # the last axis is FEATURES
    has_vectors: np.ndarray  # whether the vectors can say anything about the question

    def __getitem__(self, name: str) -> np.ndarray:
        return self.features[..., COLUMN[name]]


def shortlist(
    families: Families,
    vectors: Vectors,
    questions: list[Question],
    sources: Collection[str] = tuple(SOURCES),
    rank: int = 0,
) -> tuple[Shortlists, np.ndarray, np.ndarray]:
    """The lists under each example's `rank`th family; that family's score, and its `Options.fit`.

    Leaving "vectors" or "spelling" out of `sources` keeps it from proposing anything, too.
    """
    numbers: dict[str, int] = {}
    abc = np.array([[numbers.setdefault(word, len(numbers)) for word in q] for q in questions])
    words, spell = list(numbers), "spelling" in sources
    units = _units(vectors, vectors.find(words)) * ("vectors" in sources)
    placed = families.space(units)
    examples, example = np.unique(abc[:, 0] * len(words) + abc[:, 1], return_inverse=True)
    a, b = np.divmod(examples, len(words))
    edits = [
        align(fold(words[i]), fold(words[j]))[0] if spell else None
        for i, j in zip(a, b, strict=True)
    ]
    # No family has pairs that change case (Europe, euro), so such an offset tells nothing.
    capital = np.array([word[:1].isupper() for word in words])
    pairs = np.column_stack([np.where(capital[a] == capital[b], a, -1), b])
    options = weigh_families(families, edits, np.vstack([placed, 0 * placed[0]]), pairs)
    family = options.family[example, rank]
    queries: dict[Query, int] = {}
    asked = []
    for (first, second, c), f, i in zip(questions, family.tolist(), example.tolist(), strict=True):
        like = second if first[:1].isupper() != second[:1].isupper() else c
        asked.append(queries.setdefault(Query(f, c, like, edits[i]), len(queries)))
    third = units[[numbers[query.c] for query in queries]]
    shared, entries = _describe(families, vectors, list(queries), third, spell)
    lists = Shortlists(
        family, shared.words[asked], shared.features[asked], shared.has_vectors[asked]
    )
    _compare_with_examples(lists, families, vectors, entries[asked], placed, abc)
    return lists, options.score[example, rank], options.fit[example, rank]


def _units(vectors: Vectors, entries: np.ndarray) -> np.ndarray:
    """Unit vectors in any shape, and zero for entry -1."""
    rows = vectors.table[entries]
    rows *= ((entries >= 0) / vectors.norms[entries])[..., None]
    return rows


def _distinct(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    which, distinct = pd.factorize(values.ravel())
    return distinct, which.reshape(values.shape)


def _describe(
    families: Families, vectors: Vectors, queries: list[Query], c: np.ndarray, spell: bool
) -> tuple[Shortlists, np.ndarray]:
    """Each query's candidates and their entries, with the features that need no a or b."""
    lexicon, shape = families.lexicon, (len(queries), MOST + 1)
    family = np.array([query.family for query in queries], int)
    usable = c.any(axis=1) & (family != NO_FAMILY)
    features = np.zeros((*shape, len(FEATURES)), np.float32)
    lists = Shortlists(family, np.full(shape, "", object), features, usable)
    asked = {f: np.flatnonzero(usable)[rows] for f, rows in groups(family[usable])}
    targets = np.zeros_like(c)
    for f, rows in asked.items():
        targets[rows] = families[f].operator(c[rows])
    searched = {queries[row][:2]: row for row in np.flatnonzero(usable)}  # by family and c
    found = nearest(lexicon.vectors, targets[list(searched.values())], k=NEAREST + 1).entries
    near = dict(
        zip(
            searched,
            ([lexicon.vectors.words[i] for i in row if i >= 0] for row in found.tolist()),
            strict=True,
        )
    )
    spelling = slice(COLUMN[Spelling._fields[0]], COLUMN[Spelling._fields[-1]] + 1)
    for row, query in enumerate(queries):
        proposed = propose(families, query, near.get(query[:2], []), spell)
        lists.words[row, : len(proposed)] = list(proposed)
        features[row, : len(proposed), spelling] = list(proposed.values())
    words, which = _distinct(lists.words)
    entries = np.where(usable[:, None], vectors.find(words)[which], -1)
    for f, group in asked.items():
        for rows in (group[span] for span in spans(len(group), 512)):
            for name, values in _by_family(
                families, f, vectors, entries[rows], targets[rows]
            ).items():
                lists[name][rows] = values * (entries[rows] >= 0)
    weigh_counts(lists, families, lexicon.log_frequency(words)[which])
    return lists, entries


def _by_family(
    families: Families, f: int, vectors: Vectors, entries: np.ndarray, target: np.ndarray
) -> dict[str, np.ndarray]:
    forward, backward = families[f].operator, families[f ^ 1].operator
    distinct, which = _distinct(entries)
    d = _units(vectors, distinct)
    placed, c = families.space(d), d[which[:, :1]]
    fit, to_c = np.moveaxis(d[which] @ np.stack([target, c[:, 0]], axis=2), 2, 0)
    fit[entries < 0] = -1
    return {
        "has_vector": entries >= 0,
        "forward": fit - forward.quality,
        "backward": np.vecdot(backward(d)[which], c) - backward.quality,
        "nearest": fit == fit[:, 1:].max(axis=1, keepdims=True),
        "to_c": to_c,
        "offset": unit(placed[which] - placed[which[:, :1]]) @ families.profiles[0, f],
        "kind": (unit(placed) @ families.profiles[2, f])[which],
    }


def _compare_with_examples(
    lists: Shortlists,
    families: Families,
    vectors: Vectors,
    entries: np.ndarray,
    placed: np.ndarray,
    abc: np.ndarray,
) -> None:
    distinct, which = _distinct(entries)
    d = families.space(_units(vectors, distinct))
    squares = np.vecdot(d, d)
    for span in spans(len(abc), 256):
        a, b, c = placed[abc[span].T]
        known = (a.any(axis=1) & b.any(axis=1))[:, None] & (entries[span] >= 0)
        probes = np.stack([unit(a), unit(b), unit(b - a), c], axis=2)
        to_a, to_b, along, to_c = np.moveaxis(d[which[span]] @ probes, 2, 0)
        square = squares[which[span]]
        distance = np.sqrt(np.maximum(square + square[:, :1] - 2 * to_c, 1e-3))
        lists["to_a"][span] = known * to_a / np.sqrt(square + 1e-9)
        lists["to_b"][span] = known * to_b / np.sqrt(square + 1e-9)
        lists["example_offset"][span] = known * (along - along[:, :1]) / distance


def weigh_counts(lists: Shortlists, families: Families, levels: np.ndarray) -> None:
    """Fill in the features from counts, given the candidates' log frequencies."""
    floor, of_c = families.lexicon.floor, levels[:, :1]
    numbers, which = _distinct(lists.family)
    ratios = [families[f].ratio if f != NO_FAMILY else (0.0, 9.0) for f in numbers]
    centre, spread = np.array(ratios)[which].T[..., None]
    regular = np.maximum(lists["regular"], lists["like_example"])
    lists["listed"][:] = levels > floor + 0.1
    lists["frequency"][:] = levels - floor
    lists["surprise"][:] = np.log1p(((levels - np.maximum(of_c + centre, floor)) / spread) ** 2)
    lists["frequent_irregular"][:] = np.minimum(np.minimum(levels, of_c) - 4, 0.5) * (1 - regular)
