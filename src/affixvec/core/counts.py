"""Word counts, and the frequencies per billion tokens that thresholds are stated in."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from affixvec.core.arrays import take_or
from affixvec.core.language import as_stored, has_dotless_i, tokens_of
from affixvec.core.words import WordIndex, Words, fold, storable
from affixvec.errors import InputError


class Counts(Mapping[str, float]):
    """A mapping from word to count, most frequent first."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table  # word, count, per_billion

    @classmethod
    def from_table(cls, table: pa.Table, total: float | None = None) -> Self:
        """From columns word and count. Repeated words are summed and unseen ones dropped."""
        summed = table.group_by("word", use_threads=False).aggregate([("count", "sum")])
        summed = summed.sort_by([("count_sum", "descending"), ("word", "ascending")])
        count = summed["count_sum"].to_numpy()
        if not (np.isfinite(count) & (count >= 0)).all() or not count.any():
            raise InputError("counts must be finite and not negative, and not all zero")
        per_billion = count * 1e9 / (total or count.sum())
        columns = {"word": summed["word"], "count": count, "per_billion": per_billion}
        return cls(pa.table(columns).filter(count > 0))

    @classmethod
    def of(cls, counts: Mapping[str, float], total: float | None = None) -> Counts:
        if isinstance(counts, Counts):
            return counts
        if not hasattr(counts, "items") or hasattr(counts, "columns"):
            raise TypeError(f"counts must map words to numbers, or be a path; not {type(counts)}")
        words, values = zip(*counts.items(), strict=True) if len(counts) else ((), ())
        table = pa.table(
            {"word": pa.array(storable(words), pa.string()), "count": np.array(values)}
        )
        return cls.from_table(table, total)

    def folded(self) -> Counts:
        """The same counts with every word in lower case."""
        words = [fold(word) for word in self.words]
        if words == self.words:
            return self
        table = Counts.from_table(pa.table({"word": words, "count": self.per_billion}), 1e9).table
        return Counts(table.replace_schema_metadata(self.table.schema.metadata))

    @cached_property
    def words(self) -> list[str]:
        return self.table["word"].to_pylist()

    @cached_property
    def per_billion(self) -> np.ndarray:
        return self.table["per_billion"].to_numpy()

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self.words)

    def vocabulary(self, min_count: int) -> pa.Array:
        """The words to train on: those that reach `min_count`, most frequent first."""
        words = self.table["word"].filter(self.table["count"].to_numpy() >= min_count)
        if len(words) < 2:
            raise InputError(f"too few corpus words reach training.min_count ({min_count})")
        return words.combine_chunks()

    @cached_property
    def wordlist(self) -> str | None:
        """The name of wordfreq's list, if that is where the counts are from."""
        return (self.table.schema.metadata or {}).get(b"wordlist", b"").decode() or None

    def listed(self, words: Words) -> np.ndarray:
        """Per billion tokens, of each word's best match in the list; 0 where there is none."""
        if self.wordlist and any("I" in word for word in words) and has_dotless_i(self.wordlist):
            words = [word.replace("I", "ı") for word in words]
        positions = self.index.find(words)
        return take_or(self.per_billion, positions, 0)

    def frequency(self, words: Words) -> np.ndarray:
        """Like `listed`, with wordfreq's own estimate for what it stores in another way.

        It has no entry for 2019, c'est or well-known, but has 0000, c, est, well and known.
        """
        found = self.listed(words)
        for i, word in enumerate(words if self.wordlist else ()):
            if self.wordlist and word and not found[i] and not (word.isascii() and word.isalpha()):
                parts = [
                    self._stored.get(t, 0) * share for t, share in tokens_of(word, self.wordlist)
                ]
                found[i] = 1 / sum(1 / part for part in parts) if parts and all(parts) else 0
        return found

    @cached_property
    def _stored(self) -> dict[str, float]:
        keys = as_stored(self.words, self.wordlist or "")
        return dict(zip(keys[::-1], self.per_billion[::-1].tolist(), strict=True))

    def is_rare(self, words: Words, below: float) -> np.ndarray:
        """Listed under `below` per billion. A word that is not listed may well be frequent."""
        if not below:
            return np.zeros(len(words), bool)
        listed = self.listed(words)
        return (listed > 0) & (listed < below) & np.array([w[:1].isalpha() for w in words], bool)

    @cached_property
    def _mapping(self) -> dict[str, float]:
        return dict(zip(self.words, self.table["count"].to_pylist(), strict=True))

    def __getitem__(self, word: str) -> float:
        return self._mapping[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.table)

    def __repr__(self) -> str:
        return f"<Counts: {len(self):,} words>"

    def save(self, path: Path) -> None:
        pq.write_table(self.table, path, use_dictionary=["count", "per_billion"])

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(pq.ParquetFile(path).read())
