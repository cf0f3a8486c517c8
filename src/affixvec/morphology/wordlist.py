"""The words that morphology is learned from, with or without a vector."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa

from affixvec.core import limits
from affixvec.core.arrays import take_or
from affixvec.core.counts import Counts
from affixvec.core.hashing import Letters, Table
from affixvec.core.language import is_ordered
from affixvec.core.vectors import Vectors
from affixvec.core.words import Words, fold
from affixvec.errors import InputError, examples, warn
from affixvec.paper.tries import is_word


@dataclass(frozen=True)
class WordList:
    """Words in lower case, most frequent first."""

    words: list[str]
    log_frequency: np.ndarray  # log10 per billion tokens
    entry: np.ndarray  # in the embedding, of the word's usual spelling; -1 without a vector
    capital: np.ndarray  # the share of its uses that start with a capital, as the vectors suggest
    hashes: np.ndarray

    @classmethod
    def build(cls, vectors: Vectors, counts: Counts, size: int) -> WordList:
        """The counted words, and then those that only the embedding has."""
        if vectors.dimensions > limits.MODEL_DIMENSIONS:
            cause = f"the vectors have {vectors.dimensions:,} dimensions, and a model takes up to"
            raise InputError(f"{cause} {limits.MODEL_DIMENSIONS:,}: reduce them first, as by PCA")
        counts = counts.folded()
        counted = counts.table.filter(is_word(counts.table["word"]))[:size]
        words, frequency = counted["word"].to_pylist(), counted["per_billion"].to_numpy()
        lower, upper = rows_by_case(vectors.words)
        matching = sum(word in lower or word in upper for word in words)
        if 5 * matching < min(len(words), len(vectors.norms)):
            warn(
                f"few words match: only {matching:,} counted words have a vector. Check that the "
                f"counts ({examples(counts.words)}) suit the vectors ({examples(vectors.words)})"
            )
        listed, room = set(counts.words), size - len(words)
        more = pa.array(islice((w for w in lower if w not in listed), room), pa.large_string())
        words += more.filter(is_word(more)).to_pylist()
        unseen = np.full(len(words) - len(frequency), counts.per_billion[-1] / 2)
        low, up = (np.array([rows.get(w, -1) for w in words], int) for rows in (lower, upper))
        # By Zipf's law, a spelling ten times as far down a sorted file is ten times as rare.
        ordered = is_ordered(np.where(low < 0, up, low)[np.maximum(low, up) >= 0][:20_000])
        share = (low + 1) / (low + up + 2).clip(1) if ordered else 0.2
        capital = np.where(up < 0, 0, np.where(low < 0, 1, share)).astype(np.float32)
        row = np.where(capital > 0.5, up, low)
        entry = take_or(vectors.entries, row, -1)
        log_frequency = np.log10(np.concatenate([frequency, unseen])).astype(np.float32)
        return cls(words, log_frequency, entry, capital, Letters(words).hashes())

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def by_hash(self) -> Table:
        return Table(self.hashes, np.arange(len(self)))

    def find(self, words: Words) -> np.ndarray:
        """The row of each lower-case word, or -1."""
        return self.by_hash(Letters(words).hashes())

    @property
    def floor(self) -> float:
        """The log frequency of a word that is not listed: a little under any that is."""
        return float(self.log_frequency.min(initial=9)) - 0.5


def rows_by_case(words: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """By the word in lower case: its first row in lower case, and its first with a capital."""
    lower: dict[str, int] = {}
    upper: dict[str, int] = {}
    for row, word in enumerate(words):
        if not word[0].isupper():
            lower.setdefault(fold(word), row)
        elif words[upper.setdefault(folded := fold(word), row)].isupper() and word.istitle():
            upper[folded] = row
    return lower, upper
