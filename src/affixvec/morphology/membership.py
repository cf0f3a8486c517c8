"""Choose the family of a pair a : b, from both its spelling and its vectors."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from affixvec.core.arrays import best_few, places, spans, unit
from affixvec.morphology.edits import Edit
from affixvec.morphology.families import Families
from affixvec.morphology.grouping import NO_FAMILY, group_pairs, regroup
from affixvec.morphology.lexicon import Lexicon

_WEIGHTS = np.array([5.0, 1.5, 1.5, 1.0])  # of `Options.fit`
# A large family may also claim a pair that has none of its edits.
_LARGE = 100  # pairs
_IRREGULAR = 0.01  # the share of such pairs in a family
_CLAIM = 0.3  # the cosine that their offset needs
_CLAIM_ALIKE = 0.25  # where the two words share a stem
_MEMBER = 0.1  # the cosine that any pair needs to stay in a family
_ADMIT = 0.25  # and an irregular one
OPTIONS = 4


class Options(NamedTuple):
    """Pairs × their best few families, best first. An impossible one scores -inf."""

    family: np.ndarray
    score: np.ndarray
    # The parts of the score, on a last axis: the cosine between the pair's offset and the
    # family's, how like its sources a is, how like its targets b is, and the log of the support.
    fit: np.ndarray


def weigh_families(
    families: Families, edits: list[Edit | None], words: np.ndarray, pairs: np.ndarray
) -> Options:
    """`pairs` are rows of `words`, which are in the families' space, or zero without a vector."""
    shape = (len(edits), OPTIONS)
    options = Options(
        np.full(shape, NO_FAMILY), np.full(shape, -np.inf), np.zeros((*shape, len(_WEIGHTS)))
    )
    offsets, sources, targets = families.profiles
    has_vector = np.asarray(words.any(axis=1))
    large = np.count_nonzero(families.sizes >= min(_LARGE, families.sizes.max(initial=0)))
    for span in spans(len(edits), 512):
        (a, b), known = words[pairs[span].T], has_vector[pairs[span]].all(axis=1)
        offset = unit((b - a) * known[:, None])
        needed = np.array([_CLAIM_ALIKE if edit else _CLAIM for edit in edits[span]])[:, None]
        # The same word twice (series, series) may be any large family's pair.
        claimed = (offset @ offsets[:large].T >= needed) | (known & ~offset.any(axis=1))[:, None]
        spelled = [
            (row, family, support)
            for row, edit in enumerate(edits[span])
            for family, support in families.of_edit.get(edit or Edit(), {}).items()
        ]
        row, family = np.nonzero(claimed)
        found = np.vstack(
            [
                np.column_stack([row, family, _IRREGULAR * families.sizes[family]]),
                np.reshape(spelled, (-1, 3)),
            ]
        )
        keys, which = np.unique(found[:, 0] * len(families) + found[:, 1], return_inverse=True)
        row, family = np.divmod(keys.astype(int), max(len(families), 1))
        fit = np.column_stack(
            [
                np.vecdot(offset[row], offsets[family]),
                np.vecdot(unit(a)[row], sources[family]),
                np.vecdot(unit(b)[row], targets[family]),
                np.log(np.bincount(which, found[:, 2])),
            ]
        )
        score = fit @ _WEIGHTS
        best = best_few(row, score, OPTIONS)
        for table, values in zip(options, (family, score, fit), strict=True):
            table[span][row[best], places(row[best])] = values[best]
    return options


def find_families(lexicon: Lexicon, pairs: pd.DataFrame) -> Families:
    """Group whole rules first. Then each pair chooses for itself, which lets irregular ones in."""
    first = Families(lexicon, *group_pairs(lexicon.vectors, pairs))
    options = weigh_families(
        first, pairs["edit"].tolist(), first.placed, pairs[["a", "b"]].to_numpy()
    )
    family, cosine = options.family[:, 0], options.fit[:, 0, 0]
    regular = np.array(
        [
            f in first.of_edit.get(e, ())
            for e, f in zip(pairs["edit"], family.tolist(), strict=True)
        ],
        bool,
    )
    family = np.where(cosine >= np.where(regular, _MEMBER, _ADMIT), family, NO_FAMILY)
    grouped = regroup(pairs.assign(regular=regular, cosine=cosine), family)
    grouped = regroup(
        grouped, np.where(_outdone(grouped, lexicon), NO_FAMILY, 2 * grouped["family"])
    )
    return first.with_pairs(grouped[["a", "b", "edit", "family"]])


def _outdone(pairs: pd.DataFrame, lexicon: Lexicon) -> np.ndarray:
    """Pairs where a word has a better partner: wife, wifes beside wives; say, did beside do."""
    table = pairs.assign(
        trust=pairs["regular"] + pairs["cosine"],
        level_a=lexicon.levels[pairs["a"]],
        level_b=lexicon.levels[pairs["b"]],
    )

    def behind(word: str, column: str) -> pd.Series:
        return table.groupby(["family", word])[column].transform("max") - table[column]

    table = table.assign(stray=~table["regular"] & (behind("b", "trust") > 0))
    table.loc[table["stray"], ["level_a", "level_b"]] = -np.inf
    return (table["stray"] | (behind("a", "level_b") > 1)).to_numpy()
