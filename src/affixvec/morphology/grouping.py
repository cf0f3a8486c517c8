"""Group pairs into families by their offsets b - a: split mixed rules, then merge parallel ones."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from affixvec.core.vectors import Vectors
from affixvec.morphology.lexicon import MIN_PAIRS
from affixvec.morphology.space import Space, signal

NO_FAMILY = -1
_SPLIT_FROM = 40  # pairs
_SPLIT_BELOW = 0.5  # cosine between the mean offsets of a rule's two halves
_PARALLEL = 0.8  # cosine between the mean offsets of two rules
_SAME_KIND = 0.5  # cosine between their mean sources, and between their mean targets
_VARIANT, _VARIANT_KIND = 0.5, 0.6  # the same two, for rules that share few words
_OVERLAP = 0.2  # what counts as few
_MIN_FAMILY = 16  # pairs
_COHERENT = 0.015  # least share of the offsets' energy that their mean must explain


def _halves(offset: np.ndarray) -> np.ndarray:
    """Two-means, started along the direction of greatest spread. Returns the two centres."""
    spread = offset - offset.mean(axis=0)
    axis = spread[0]
    for _ in range(8):
        axis = spread.T @ (spread @ axis)
        axis /= np.linalg.norm(axis) + 1e-12
    side = spread @ axis > 0
    centres = offset[:2]
    for _ in range(6):
        if side.all() or not side.any():
            break
        centres = np.array([offset[~side].mean(axis=0), offset[side].mean(axis=0)])
        side = _nearer(offset, centres)
    return centres


def _nearer(offset: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return (offset - centres.mean(axis=0)) @ (centres[1] - centres[0]) > 0


def _split(offset: np.ndarray, rows: np.ndarray, depth: int = 2) -> Iterator[np.ndarray]:
    """Split a rule if halves found on its even pairs point different ways on its odd pairs."""
    if depth and len(rows) >= _SPLIT_FROM:
        side = _nearer(offset[1::2], _halves(offset[::2]))
        first, second = offset[1::2][side], offset[1::2][~side]
        if min(len(first), len(second)) >= _SPLIT_FROM // 8:
            lengths = np.sqrt(max(signal(first), 0) * max(signal(second), 0))
            apart = first.mean(axis=0) @ second.mean(axis=0) < _SPLIT_BELOW * lengths
            if apart and 1 < (side := _nearer(offset, _halves(offset))).sum() < len(rows) - 1:
                yield from _split(offset[side], rows[side], depth - 1)
                yield from _split(offset[~side], rows[~side], depth - 1)
                return
    yield rows


def group_pairs(vectors: Vectors, pairs: pd.DataFrame) -> tuple[pd.DataFrame, Space]:
    """The pairs that form families, with a column `family` and turned its way; and their space."""
    a, b = pairs["a"].to_numpy(), pairs["b"].to_numpy()
    capital = np.array([word[0].isupper() for word in vectors.words], bool)
    rule = 2 * pd.factorize(pairs["edit"])[0] + capital[a]
    shuffled = np.random.default_rng(0).permutation
    rules = [
        shuffled(rows) for rows in pairs.groupby(rule).indices.values() if len(rows) >= MIN_PAIRS
    ]
    words = vectors.unit(slice(None))
    # Roughly split first, or the difference between two relations would pass for noise.
    rough = (part for rows in rules for part in _split(words[b[rows]] - words[a[rows]], rows, 1))
    space = Space.fit(words, [(a[rows], b[rows]) for rows in rough])
    words = space(words)
    parts = sorted(
        (p for rows in rules for p in _split(words[b[rows]] - words[a[rows]], rows)),
        key=len,
        reverse=True,
    )
    family = np.full(len(pairs), NO_FAMILY)
    for rows, place in zip(
        parts, _merge([(a[rows], b[rows]) for rows in parts], words), strict=True
    ):
        family[rows] = place
    return regroup(pairs, family), space


def regroup(pairs: pd.DataFrame, family: np.ndarray) -> pd.DataFrame:
    """Put pairs into directed families: an odd one turns them round. The largest comes first."""
    backward, group = family % 2 == 1, family // 2
    pairs = pairs.assign(
        a=np.where(backward, pairs["b"], pairs["a"]),
        b=np.where(backward, pairs["a"], pairs["b"]),
        edit=[e.inverse() if back else e for e, back in zip(pairs["edit"], backward, strict=True)],
        family=group,
    )
    sizes = pairs.loc[family != NO_FAMILY, "family"].value_counts()
    numbers = {group: number for number, group in enumerate(sizes.index[sizes >= _MIN_FAMILY])}
    pairs = pairs[pairs["family"].isin(numbers)]
    pairs["family"] = pairs["family"].map(numbers).astype(int)
    return pairs.sort_values(["family", "a", "b"], ignore_index=True)


def _profile(a: np.ndarray, b: np.ndarray) -> np.ndarray | None:
    """The directions of a part's mean offset, source and target. None if its offsets disagree."""
    offset = b - a
    if signal(offset) <= _COHERENT * np.vdot(offset, offset) / len(offset):
        return None
    return np.array([x.mean(axis=0) / np.sqrt(max(signal(x), 1e-6)) for x in (offset, a, b)])


def _merge(parts: list[tuple[np.ndarray, np.ndarray]], words: np.ndarray) -> Iterator[int]:
    """Largest first, each part (sources, targets) joins a directed family, or founds one.

    Parallel offsets are not enough: a strong target makes <ly,er> parallel to <null,er>. The
    sources must be words of one kind, and so must the targets. Less parallel offsets will do
    where the rules share out the words between them, as spelling variants do.
    """
    founders = np.empty((3, len(parts), words.shape[1]), np.float32)
    members: list[tuple[set[int], set[int]]] = []
    for part in parts:
        if (profile := _profile(words[part[0]], words[part[1]])) is None:
            yield NO_FAMILY
            continue
        cosines = np.vecdot(founders[0, : len(members)], profile[0])
        for family in np.flatnonzero(np.abs(cosines) >= _VARIANT).tolist():
            turn = -1 if cosines[family] < 0 else 1
            kinds = np.vecdot(founders[1:, family], profile[1:][::turn])
            ends = list(zip(members[family], part[::turn], strict=True))
            if kinds.min() >= _SAME_KIND and (
                abs(cosines[family]) >= _PARALLEL
                or (
                    kinds.mean() >= _VARIANT_KIND
                    and all(
                        len(old.intersection(new.tolist())) <= _OVERLAP * len(new)
                        for old, new in ends
                    )
                )
            ):
                for old, new in ends:
                    old.update(new.tolist())
                yield 2 * family + (turn < 0)
                break
        else:
            founders[:, len(members)] = profile
            yield 2 * len(members)
            members.append((set(part[0].tolist()), set(part[1].tolist())))
