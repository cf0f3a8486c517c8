"""Step 2 of the paper: two words that share a stem are a candidate pair.

A word is its own stem with the null affix, so null rules and cross rules come from one join.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from affixvec.core import limits
from affixvec.core.arrays import runs
from affixvec.core.counts import Counts
from affixvec.errors import InputError
from affixvec.paper.tries import LONGEST_AFFIX, SHORTEST_STEM, SIDES, is_word


def _splits(
    words: pa.Array, side: str, affixes: pa.Array, shortest_stem: int
) -> tuple[np.ndarray, pa.Array, np.ndarray]:
    """Every way to cut words into a stem and one of `affixes`: (word, stem, affix) in columns."""
    lengths = pc.utf8_length(words).to_numpy()
    cut = pc.utf8_slice_codeunits
    word, stem, affix = [], [], []
    for k in range(LONGEST_AFFIX + 1):
        at_start = side == "prefix" or k == 0
        ends = cut(words, 0, k) if at_start else cut(words, -k)
        which = pc.index_in(ends, affixes).fill_null(-1).to_numpy()
        kept = np.flatnonzero((which >= 0) & (lengths >= k + shortest_stem))
        word.append(kept)
        stem.append(cut(words.take(kept), k) if at_start else cut(words.take(kept), 0, -k))
        affix.append(which[kept])
    return np.concatenate(word).astype(np.int32), pa.concat_arrays(stem), np.concatenate(affix)


def find_candidates(counts: Counts, affixes: pa.Table, min_frequency: float) -> pa.Table:
    """The pairs among the counted words that reach `min_frequency` per billion."""
    frequent = counts.table["word"].filter(counts.per_billion >= min_frequency)
    return pair_words(frequent.combine_chunks(), affixes)


def pair_words(
    vocabulary: pa.Array, affixes: pa.Table, shortest_stem: int = SHORTEST_STEM
) -> pa.Table:
    """Columns side, source, target (the affixes) and a, b (the words), all dictionary-coded.

    Each pair stands once, with source < target; the opposite rule has the same pairs turned round.
    """
    words = vocabulary.filter(is_word(vocabulary))
    names = pa.array(["", *sorted(set(affixes["affix"].to_pylist()))])
    found = []
    for number, side in enumerate(SIDES):
        own = affixes["affix"].filter(pc.equal(affixes["side"], side)).to_pylist()
        allowed = pa.array(["", *own])
        word, stems, affix = _splits(words, side, allowed, shortest_stem)
        affix = pc.index_in(allowed, names).to_numpy()[affix]
        first, second = _sharing_a_stem(stems.dictionary_encode().indices.to_numpy(), affix)
        sides = np.full(len(first), number, np.int8)
        found.append([sides, affix[first], affix[second], word[first], word[second]])
    dictionaries = {
        "side": pa.array(SIDES),
        "source": names,
        "target": names,
        "a": words,
        "b": words,
    }
    codes = map(np.concatenate, zip(*found, strict=True))
    columns = map(pa.DictionaryArray.from_arrays, codes, dictionaries.values(), strict=True)
    return pa.table(dict(zip(dictionaries, columns, strict=True)))


def _sharing_a_stem(stem: np.ndarray, affix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    order = np.argsort(stem.astype(np.int64) << 32 | affix).astype(np.int32)
    later = np.bincount(stem).cumsum()[stem[order]] - np.arange(len(stem)) - 1
    if later.sum() > limits.CANDIDATE_PAIRS / len(SIDES):
        raise InputError(
            f"these thresholds give about {len(SIDES) * later.sum():,} candidate pairs, over the "
            f"limit of {limits.CANDIDATE_PAIRS:,}: raise rules.min_frequency or "
            "rules.branching_factor"
        )
    return np.repeat(order, later), order[runs(np.arange(len(stem)) + 1, later)]
