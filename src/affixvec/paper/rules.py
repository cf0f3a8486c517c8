"""Step 3 of the paper: keep the pairs that are similar, and the rules that have enough of them."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from affixvec.core.vectors import Vectors
from affixvec.errors import examples, warn
from affixvec.paper.affix_rules import Rule

WordPairs = Iterable[tuple[str, str]]


def pairs_of(questions: pd.DataFrame) -> set[tuple[str, str]]:
    """Every word pair of a test set: what the protocol `held_out` hides from training."""
    targets = zip(questions["c"], questions["answers"], strict=True)
    examples = set(zip(questions["a"], questions["b"], strict=True))
    return examples | {(c, d) for c, answers in targets for d in answers}


def hidden_pairs(questions: Path | None) -> WordPairs:
    """Those of a parquet file of questions; none without a file."""
    return pairs_of(pd.read_parquet(questions)) if questions else ()


def is_excluded(vectors: Vectors, a: np.ndarray, b: np.ndarray, pairs: WordPairs) -> np.ndarray:
    """Which entry pairs (a[i], b[i]) are among `pairs`, in either direction and any case."""
    pairs = list(pairs)
    spellings = vectors.variants([word for pair in pairs for word in pair])
    size = len(vectors.norms)
    banned = [
        min(x, y) * size + max(x, y)
        for first, second in zip(spellings[::2], spellings[1::2], strict=True)
        for x, y in product(first, second)
    ]
    return np.isin(np.minimum(a, b).astype(np.int64) * size + np.maximum(a, b), banned)


def _coded(table: pa.Table, name: str) -> pa.DictionaryArray:
    return table[name].unify_dictionaries().combine_chunks()


def similar_pairs(
    candidates: pa.Table,
    vectors: Vectors,
    min_similarity: float,
    min_pairs: int,
    exclude_pairs: WordPairs = (),
) -> pd.DataFrame:
    """The candidates that survive, each in one direction, with their entries and cosine.

    `rank` is that of the rarer word among the counted ones.
    """
    columns = {name: _coded(candidates, name) for name in candidates.column_names}
    side, source, target = (columns[n].indices.to_numpy() for n in ("side", "source", "target"))
    rule = (source.astype(np.int64) << 31 | target) << 1 | side

    def in_large_rules(rows: np.ndarray) -> np.ndarray:
        codes = pd.factorize(rule[rows])[0]
        return rows[np.bincount(codes)[codes] >= min_pairs]

    # Most rules are too small from the start, and need no cosine.
    rows = in_large_rules(np.arange(len(rule)))
    a, b = (
        vectors.find(columns[n].dictionary.to_pylist())[columns[n].indices.to_numpy()] for n in "ab"
    )
    rows = rows[(a[rows] >= 0) & (b[rows] >= 0) & (a[rows] != b[rows])]
    rows = rows[~is_excluded(vectors, a[rows], b[rows], exclude_pairs)]
    # Walk and walk may both be counted, yet have one vector: that is one pair, not two.
    repeated = pd.DataFrame({"rule": rule[rows], "a": a[rows], "b": b[rows]}).duplicated()
    tried = in_large_rules(rows[~repeated.to_numpy()])
    cosine = np.zeros(len(rule), np.float32)
    cosine[tried] = vectors.cosines(a[tried], b[tried])
    rows = in_large_rules(tried[cosine[tried] >= min_similarity])
    pairs = pd.DataFrame(
        {n: c.take(rows).dictionary_decode().to_pandas() for n, c in columns.items()}
    )
    rank = np.maximum(*(columns[n].indices.to_numpy()[rows] for n in "ab"))
    return pairs.assign(entry_a=a[rows], entry_b=b[rows], cosine=cosine[rows], rank=rank)


def _turned(pairs: pd.DataFrame) -> pd.DataFrame:
    """The same pairs in the other direction."""
    swaps = {"source": "target", "a": "b", "entry_a": "entry_b"}
    return pairs.rename(columns=swaps | {new: old for old, new in swaps.items()})


def find_rules(
    candidates: pa.Table,
    vectors: Vectors,
    min_similarity: float,
    min_pairs: int,
    exclude_pairs: WordPairs = (),
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The directed rules, largest first, and their pairs. A pair's `rule` is a row of the rules."""
    pairs = similar_pairs(candidates, vectors, min_similarity, min_pairs, exclude_pairs)
    if pairs.empty:
        warn(_why_no_rule(candidates, vectors, min_similarity, min_pairs))
    key = list(Rule._fields)
    pairs = pd.concat([pairs, _turned(pairs)], ignore_index=True)
    pairs["size"] = pairs.groupby(key)["a"].transform("size")
    order = {
        "size": False,
        "side": True,
        "source": True,
        "target": True,
        "cosine": False,
        "a": True,
    }
    pairs = pairs.sort_values(list(order), ascending=list(order.values()), ignore_index=True)
    pairs["rule"] = pairs.groupby(key, sort=False).ngroup()
    # The examples are the most frequent among the more similar half: cat, cats; not a, as.
    unlike = pairs.groupby("rule").cumcount() > pairs["size"] // 2
    rules = describe(pairs.iloc[np.lexsort((pairs["rank"], unlike, pairs["rule"]))], key)
    rules.insert(0, "rule", [str(rule) for rule in as_rules(rules)])
    return rules, pairs[["rule", "a", "b", "entry_a", "entry_b", "cosine"]]


def as_rules(rules: pd.DataFrame) -> list[Rule]:
    return [Rule(*row) for row in rules[list(Rule._fields)].itertuples(index=False)]


def describe(pairs: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """A row per group of pairs, in order of appearance: its size and its first three examples."""
    table = pairs.groupby(key, sort=False).size().rename("pairs").reset_index()
    first = pairs.groupby(key, sort=False).head(3)
    shown = (first["a"] + " → " + first["b"]).tolist()
    groups: list[list[str]] = [[] for _ in range(len(table))]
    for group, example in zip(first.groupby(key, sort=False).ngroup(), shown, strict=True):
        groups[group].append(example)
    return table.assign(examples=pd.Series([", ".join(group) for group in groups], dtype=str))


def _why_no_rule(candidates: pa.Table, vectors: Vectors, similarity: float, pairs: int) -> str:
    words = _coded(candidates, "a").dictionary.to_pylist()
    if not len(candidates):
        cause = (
            "no frequent words share a stem. Lower rules.branching_factor or rules.min_frequency"
        )
    elif (known := vectors.find(words) >= 0).mean() < 0.2:
        cause = (
            f"only {known.sum():,} of {len(words):,} frequent words have a vector. Check that the "
            f"counts or `language` ({examples(words)}) suit the vectors "
            f"({examples(vectors.words)}), or lower rules.min_pairs"
        )
    else:
        cause = f"lower rules.min_pairs ({pairs}) or rules.min_similarity ({similarity})"
    return f"no rule survives, so the matrix methods always fall back: {cause}"
