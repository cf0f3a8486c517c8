"""An embedding: a list of words over one table of distinct vectors.

Words with identical vectors are one *entry*, a row of the table. The table keeps the user's own
values and can be memory-mapped; unit vectors are made on demand, so there is never a second copy.
"""

from __future__ import annotations  # or `inspect.signature` would look for KeyedVectors

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from affixvec.core.arrays import spans, take_or
from affixvec.core.optional import require_gensim
from affixvec.core.words import WordIndex, Words, fold, storable
from affixvec.errors import InputError, PathLike, examples, warn

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

# The index holds hashes of words in lower case, and each version of Unicode gives more letters one.
# So a saved index serves only under the version that made it.
_UNICODE = {b"unicode": unicodedata.unidata_version.encode()}


class Vectors:
    """`matrix[i]` is the vector of `words[i]`. Build one with `read_vectors` or `Vectors.of`."""

    def __init__(
        self,
        words: list[str],
        entries: np.ndarray,
        table: Any,
        norms: np.ndarray,
        keys: np.ndarray | None = None,
    ) -> None:
        self.words = words
        self.entries = entries  # per word, its row in the table
        self.table = table  # float32: a numpy array, or for explicit vectors a scipy csr_array
        self.norms = norms
        self._keys = keys

    @classmethod
    def of(cls, words: Sequence[str], matrix: Any, source: PathLike | None = None) -> Vectors:
        """From words and a row for each. The caller's matrix is left as it is."""
        return from_rows(storable(words), np.array(matrix, np.float32), source=source)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} words, {self.dimensions} dimensions>"

    @property
    def dimensions(self) -> int:
        return int(self.table.shape[1])

    @property
    def dense(self) -> bool:
        return isinstance(self.table, np.ndarray)

    @cached_property
    def matrix(self) -> np.ndarray:
        in_order = np.array_equal(self.entries, np.arange(len(self)))
        return self.table if in_order else self.table[self.entries]

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self.words, self._keys)

    def find(self, words: Words) -> np.ndarray:
        """The entry of each word, or -1."""
        positions = self.index.find(words)
        return take_or(self.entries, positions, -1)

    def variants(self, words: Words) -> list[list[int]]:
        """For each word, the entries of all its spellings, in any case."""
        found = zip(self.index.find(words), self.index.variants(words), strict=True)
        return [self.entries[others or ([i] if i >= 0 else [])].tolist() for i, others in found]

    def unit(self, entries: np.ndarray | slice) -> Any:
        """Unit vectors, a row per entry."""
        rows, scale = self.table[entries], 1 / self.norms[entries, None]
        if not self.dense:
            return (rows * scale).tocsr()
        return np.multiply(rows, scale, out=rows if rows.flags.owndata else None)

    def cosines(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Between `first[i]` and `second[i]`, for each i."""
        cosines = np.empty(len(first), np.float32)
        for span in spans(len(first), 512):
            a, b = self.table[first[span]], self.table[second[span]]
            cosines[span] = np.vecdot(a, b) if self.dense else (a * b).sum(axis=1)
        return cosines / self.norms[first] / self.norms[second]

    @cached_property
    def _by_entry(self) -> tuple[np.ndarray, np.ndarray]:
        starts = np.cumulative_sum(np.bincount(self.entries), include_initial=True)
        return np.argsort(self.entries, kind="stable"), starts

    def spellings(self, entry: int) -> list[str]:
        """All the words of an entry."""
        order, starts = self._by_entry
        return [self.words[i] for i in order[starts[entry] : starts[entry + 1]]]

    def names(self, entries: np.ndarray) -> list[str | None]:
        """The word that stands for each entry: its first, in lower case if the entry has that."""
        names: dict[int, str | None] = {-1: None}
        for entry in set(entries.tolist()) - {-1}:
            words = self.spellings(entry)
            names[entry] = fold(words[0]) if fold(words[0]) in words else words[0]
        return [names[entry] for entry in entries.tolist()]

    def subset(self, positions: np.ndarray) -> Vectors:
        """Only the words at these positions, in this order."""
        rows, entries = _in_order_of_use(self.entries[positions])
        words = [self.words[i] for i in positions]
        return Vectors(words, entries, self.table[rows], self.norms[rows])

    def to_gensim(self) -> KeyedVectors:
        require_gensim("to_gensim")
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.dimensions)
        keyed.vectors = self.table[self.entries]
        keyed.index_to_key = list(self.words)
        keyed.key_to_index = {word: i for i, word in enumerate(self.words)}
        keyed.next_index = len(self)
        keyed.expandos["count"] = np.arange(len(self), 0, -1)  # gensim saves in order of count
        return keyed

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        words = pa.table({"word": pa.array(self.words, pa.large_string()), "entry": self.entries})
        words = words.replace_schema_metadata(_UNICODE)
        pq.write_table(words, folder / "words.parquet", use_dictionary=False, compression="none")
        np.save(folder / "index.npy", self.index.keys)
        np.save(folder / "norms.npy", self.norms)
        if self.dense:
            np.save(folder / "table.npy", self.table)
        else:
            from scipy.sparse import save_npz

            save_npz(folder / "table.npz", self.table, compressed=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        if (folder / "table.npz").exists():
            from scipy.sparse import load_npz

            table = load_npz(folder / "table.npz")
        else:
            table = np.asarray(np.load(folder / "table.npy", mmap_mode="r"))
        words = pq.ParquetFile(folder / "words.parquet", memory_map=True).read(use_threads=False)
        norms = np.load(folder / "norms.npy")
        keys = None
        if words.schema.metadata == _UNICODE:
            keys = np.asarray(np.load(folder / "index.npy", mmap_mode="r"))
        entries = words["entry"].to_numpy()
        return cls(words["word"].to_pylist(), entries, table, norms, keys)


def from_rows(
    words: list[str],
    table: np.ndarray,
    rows: np.ndarray | None = None,
    source: PathLike | None = None,
) -> Vectors:
    """Drop unusable rows, saying which, and merge identical ones. Takes `table` over."""
    if not words or not table.size:
        raise InputError("holds no word vectors", source)
    if table.ndim != 2 or (rows is None and len(table) != len(words)):
        raise InputError(f"{len(words)} words do not fit a matrix of shape {table.shape}", source)
    rows = np.arange(len(words)) if rows is None else rows
    with np.errstate(over="ignore", invalid="ignore"):
        norms = np.sqrt(np.vecdot(table, table))
    kept = np.ones(len(words), bool)
    for fault, faulty in (
        ("a duplicate word (the first is kept)", _repeated(words)),
        ("an empty word", np.array([words.index("")] if "" in words else [], int)),
        ("a zero vector", np.flatnonzero(norms[rows] == 0)),
        ("a non-finite vector (NaN or infinity)", np.flatnonzero(~np.isfinite(norms[rows]))),
    ):
        if len(faulty):
            shown = examples([words[i] for i in faulty[:6]])
            warn(f"left out {len(faulty):,} row(s) with {fault}: {shown}", source)
            kept[faulty] = False
    if not kept.any():
        raise InputError("every row is zero, not finite or without a word", source)
    if not kept.all():
        words = [words[i] for i in np.flatnonzero(kept)]
    used, entries = np.unique(_first_identical(table)[rows[kept]], return_inverse=True)
    if len(used) < len(table):
        for span in spans(len(used), 4096):  # in place: rows only ever move up
            table[span] = table[used[span]]
    return Vectors(words, entries, table[: len(used)], norms[used])


def _repeated(words: list[str]) -> np.ndarray:
    hashes = np.fromiter(map(hash, words), np.int64, len(words))
    first: dict[str, int] = {}
    return np.array([i for i in _shared(hashes) if first.setdefault(words[i], i) != i], int)


def _first_identical(table: np.ndarray) -> np.ndarray:
    """For each row, the first row with the same values."""
    bits = table[:, :8].view(np.uint32).astype(np.uint64)
    weights = np.random.default_rng(0).integers(1 << 62, size=bits.shape[1], dtype=np.uint64)
    identical = np.arange(len(table))
    first: dict[int, int] = {}
    for row in _shared(bits @ weights):
        earlier = first.setdefault(hash(table[row].tobytes()), row)
        if np.array_equal(table[earlier], table[row]):
            identical[row] = earlier
    return identical


def _shared(values: np.ndarray) -> list[int]:
    """Positions of the values that occur more than once."""
    ordered = np.sort(values)
    return np.flatnonzero(np.isin(values, ordered[1:][ordered[1:] == ordered[:-1]])).tolist()


def _in_order_of_use(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    distinct, first, inverse = np.unique(rows, return_index=True, return_inverse=True)
    order = first.argsort()
    return distinct[order], order.argsort()[inverse]
