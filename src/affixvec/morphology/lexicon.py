"""The frequent words of an embedding, and the related pairs among them.

This is all that the method `affixvec` and the unknown-word model learn from.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from affixvec.core import limits
from affixvec.core.counts import Counts
from affixvec.core.language import is_ordered
from affixvec.core.search import nearest
from affixvec.core.vectors import Vectors
from affixvec.core.words import Words, fold
from affixvec.errors import InputError, examples, warn
from affixvec.morphology.edits import Edit, align
from affixvec.paper.candidates import pair_words
from affixvec.paper.rules import WordPairs, is_excluded, similar_pairs
from affixvec.paper.tries import find_affixes, is_word

SIZE = 60_000
# Far looser than the paper's thresholds: small rules are pooled into families afterwards.
_BRANCHING_FACTOR = 4
MIN_PAIRS = 4
_SHORTEST_STEM = 3
_CHANCE = 0.05  # a pair is similar when only this share of random pairs comes as close
_MIN_SHARE = 0.3  # of a rule's candidates must be similar
_NEIGHBOURS = 6  # each of the most frequent words is also aligned with its nearest neighbours
_MOST_FREQUENT = 15_000


@dataclass
class Lexicon:
    vectors: Vectors  # one word per entry, most frequent first
    counts: Counts  # the whole word list, in lower case

    @classmethod
    def build(cls, vectors: Vectors, counts: Counts) -> Self:
        if vectors.dimensions > limits.MODEL_DIMENSIONS:
            cause = f"the vectors have {vectors.dimensions:,} dimensions, and a model takes up to"
            raise InputError(f"{cause} {limits.MODEL_DIMENSIONS:,}: reduce them first, as by PCA")
        counts = counts.folded()
        counted = counts.table["word"].combine_chunks()
        counted = counted.filter(is_word(counted))
        found: list[list[int]] = []
        for start in range(0, len(counted), 10_000):
            found += filter(
                None, vectors.index.variants(counted[start : start + 10_000].to_pylist())
            )
            if len(found) >= SIZE:
                break
        firsts = [positions[0] for positions in found]
        by_frequency = is_ordered(firsts)
        chosen: dict[int, int] = {}
        for positions in found:
            for position in _usual_spellings(vectors.words, positions, by_frequency):
                chosen.setdefault(vectors.entries[position], position)
        if len(chosen) < SIZE:  # the counts may be of another domain than the vectors
            if 5 * len(chosen) < min(len(counted), len(vectors.norms), SIZE):
                warn(
                    f"few words match: only {len(chosen):,} counted words have a vector. Check "
                    f"that the counts or `language` ({examples(counts.words)}) suit the vectors "
                    f"({examples(vectors.words)})"
                )
            for position in np.flatnonzero(is_word(pa.array(vectors.words))).tolist():
                if vectors.words[position] == fold(vectors.words[position]):
                    chosen.setdefault(vectors.entries[position], position)
        return cls(vectors.subset(np.array(list(chosen.values())[:SIZE], int)), counts)

    @cached_property
    def words(self) -> list[str]:
        """In lower case."""
        return [fold(word) for word in self.vectors.words]

    @cached_property
    def levels(self) -> np.ndarray:
        return self.log_frequency(self.words)

    @property
    def rarest(self) -> float:
        """The level of its rarest word."""
        return float(self.levels.min(initial=9))

    @cached_property
    def _by_start(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for word in dict.fromkeys(self.words):
            groups[word[:3]].append(word)
        return dict(groups)

    def starting_with(self, start: str) -> list[str]:
        """The most frequent few words that start so, which takes at least three letters."""
        return [word for word in self._by_start.get(start[:3], ()) if word.startswith(start)][:30]

    @cached_property
    def floor(self) -> float:
        """The log frequency of a word that was never seen: a little under any that was."""
        return float(np.log10(self.counts.per_billion[-1] / 3))

    def log_frequency(self, words: Words) -> np.ndarray:
        """log10 per billion tokens."""
        return np.log10(np.maximum(self.counts.frequency(words), 10**self.floor))

    def save(self, folder: Path) -> None:
        self.vectors.save(folder)
        self.counts.save(folder / "counts.parquet")
        np.save(folder / "counts_index.npy", self.counts.index.keys)
        np.save(folder / "levels.npy", self.levels)

    @classmethod
    def load(cls, folder: Path) -> Self:
        counts = Counts.load(folder / "counts.parquet", np.load(folder / "counts_index.npy"))
        lexicon = cls(Vectors.load(folder), counts)
        lexicon.levels = np.load(folder / "levels.npy")
        return lexicon


def _usual_spellings(words: list[str], positions: list[int], by_frequency: bool) -> list[int]:
    """Lower case, or else capitalised. A file in order of frequency shows which are in real use."""
    if len(positions) == 1:
        return positions
    lower = [i for i in positions if words[i] == words[i].lower()]
    title = [i for i in positions if words[i].istitle()][:1]
    if by_frequency and lower and title and title[0] < lower[0]:
        return title + [i for i in lower if i < 5 * title[0]]
    return lower or title or positions[:1]


def related_pairs(lexicon: Lexicon, exclude_pairs: WordPairs = ()) -> pd.DataFrame:
    """Columns a, b (rows of the lexicon) and edit, each pair in one direction.

    `exclude_pairs` are dropped before any rule is counted.
    """
    vectors, hidden = lexicon.vectors, list(exclude_pairs)
    if len(vectors) < 2:
        return pd.DataFrame({"a": [], "b": [], "edit": []}).astype({"a": int, "b": int})
    pairs = np.sort(
        np.concatenate([_by_affix(vectors, hidden), _by_neighbourhood(vectors)]), axis=1
    )
    pairs = pairs[~is_excluded(vectors, pairs[:, 0], pairs[:, 1], hidden)]
    words = lexicon.words
    capital = [word[0].isupper() for word in vectors.words]
    found = []
    for a, b in pd.DataFrame(pairs).drop_duplicates().to_numpy().tolist():
        if capital[a] == capital[b]:
            edit, kept = align(words[a], words[b])
            if edit and any(edit) and 2 * kept >= min(len(words[a]), len(words[b])):
                # One direction per rule, from the shorter form where there is one.
                forward = _order(edit) < _order(inverse := edit.inverse())
                found.append((a, b, edit) if forward else (b, a, inverse))
    return pd.DataFrame(found, columns=["a", "b", "edit"]).astype({"a": int, "b": int})


def _order(edit: Edit) -> tuple[int, Edit]:
    return len(edit.start + edit.inner + edit.end), edit


def _by_affix(vectors: Vectors, hidden: WordPairs) -> np.ndarray:
    """The paper's steps 1 to 3, with a similarity threshold that suits this embedding."""
    words = pa.array(vectors.words)
    candidates = pair_words(words, find_affixes(words, _BRANCHING_FACTOR), _SHORTEST_STEM)
    random = np.random.default_rng(0).integers(len(words), size=(2, 20_000))
    threshold = float(np.quantile(vectors.cosines(*random[:, random[0] != random[1]]), 1 - _CHANCE))
    pairs = similar_pairs(_longest_stems(candidates), vectors, threshold, MIN_PAIRS, hidden)
    return pairs.loc[pairs["share"] >= _MIN_SHARE, ["entry_a", "entry_b"]].to_numpy()


def _longest_stems(candidates: pa.Table) -> pa.Table:
    """Without <er,est> and the like, whose pairs are those of <r,st> over again."""
    side, source, target = (candidates[n].combine_chunks() for n in ("side", "source", "target"))
    affixes = source.dictionary
    edges = pa.concat_arrays(
        [pc.utf8_slice_codeunits(affixes, -1), pc.utf8_slice_codeunits(affixes, 0, 1)]
    )
    edge = edges.dictionary_encode().indices.to_numpy().reshape(2, -1)  # by side and affix
    at = side.indices.to_numpy()
    return candidates.filter(
        edge[at, source.indices.to_numpy()] != edge[at, target.indices.to_numpy()]
    )


def _by_neighbourhood(vectors: Vectors) -> np.ndarray:
    """Tries see only the ends of words. Other changes show between near neighbours."""
    rows = np.arange(min(len(vectors), _MOST_FREQUENT))
    found = nearest(vectors.subset(rows), vectors.unit(rows), rows[:, None], _NEIGHBOURS).entries
    pairs = np.column_stack([rows.repeat(_NEIGHBOURS), found.ravel()])
    return pairs[pairs[:, 1] >= 0]


def save_pairs(pairs: pd.DataFrame, path: Path) -> None:
    """An edit is stored as its six parts with bars between them; words have no bars."""
    pairs.assign(edit=pd.Categorical(["|".join(edit) for edit in pairs["edit"]])).to_parquet(path)


def load_pairs(path: Path) -> pd.DataFrame:
    pairs = pd.read_parquet(path)
    codes, texts = pd.factorize(pairs["edit"])
    edits = [Edit(*text.split("|")) for text in texts]
    return pairs.assign(edit=pd.Series([edits[code] for code in codes], dtype=object))
