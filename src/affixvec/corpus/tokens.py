"""The one tokenizer, for counting and for training.

A token is a run of letters, digits and combining marks, with any apostrophes inside it. Running
that pattern over every word of a corpus is slow, so Arrow cuts the text at ASCII separators and
finds the distinct strings, and only those meet the pattern.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from affixvec.core.counts import Counts
from affixvec.core.language import has_dotless_i
from affixvec.core.threads import in_parallel, progress
from affixvec.core.words import fold, tidy
from affixvec.corpus.shards import corpus_files
from affixvec.errors import InputError, PathLike
from affixvec.formats.corpus import Piece, read_piece

SENTENCE_LIMIT = 1000  # gensim cuts a batch at 10,000 words, and one more line may overflow it

_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*"
_TOKEN = regex.compile(rf"{_RUN}(?:['\u200c\u200d]{_RUN})*")


def tokenize(text: str, lowercase: bool = True) -> list[str]:
    tokens = _TOKEN.findall(tidy(text.replace("\xad", "")))  # a soft hyphen is not there
    return [fold(token) for token in tokens] if lowercase else tokens


_SEPARATORS = bytes(b for b in range(128) if len(tokenize(f"a{chr(b)}a")) == 2)
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))


def _strings(chunk: bytes, lowercase: bool) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """The distinct strings between separators, which of them each string is, and where it starts.

    No string is copied: each is a view that reaches to the next, with its one trailing space.
    """
    spaced = np.frombuffer(
        chunk.translate(_TO_SPACES.lower() if lowercase else _TO_SPACES), np.uint8
    )
    starts = np.concatenate([[0], np.flatnonzero(spaced == 32) + 1], dtype=np.int32)
    buffers = [None, pa.py_buffer(starts), pa.py_buffer(spaced)]
    encoded = pa.Array.from_buffers(pa.string(), len(starts) - 1, buffers).dictionary_encode()
    return pc.ascii_rtrim(encoded.dictionary, " "), encoded.indices.to_numpy(), starts[:-1]


def _tokens_of(strings: pa.Array, lowercase: bool) -> pa.ListArray:
    """The list of tokens in each string. ASCII letters and digits are a token as they stand."""
    plain = pc.ascii_is_alnum(strings).to_numpy(zero_copy_only=False)
    others = [tokenize(string, lowercase) for string in strings.filter(~plain).to_pylist()]
    single = pa.ListArray.from_arrays(np.arange(len(strings) + 1, dtype=np.int32), strings)
    source = np.where(plain, np.arange(len(strings)), len(strings) + (~plain).cumsum() - 1)
    return pa.concat_arrays([single, pa.array(others, single.type)]).take(source)


def _count(chunk: bytes, lowercase: bool) -> pa.Table:
    strings, which, _ = _strings(chunk, lowercase)
    tokens = _tokens_of(strings, lowercase)
    counts = np.bincount(which)[pc.list_parent_indices(tokens).to_numpy()]
    return pa.table({"word": tokens.flatten(), "count": counts})


def _lines(chunk: bytes, lowercase: bool) -> pa.ListArray:
    """The tokens of each line that has any, with long lines wrapped."""
    strings, which, starts = _strings(chunk, lowercase)
    tokens = _tokens_of(strings, lowercase).take(which)
    line_ends = np.flatnonzero(np.frombuffer(chunk, np.uint8) == 10)
    offsets = tokens.offsets.to_numpy()
    breaks = np.unique(
        np.concatenate([[0], offsets[starts.searchsorted(line_ends, "right")], offsets[-1:]])
    )
    long = np.flatnonzero(np.diff(breaks) > SENTENCE_LIMIT)
    wraps = [np.arange(breaks[i], breaks[i + 1], SENTENCE_LIMIT) for i in long]
    return pa.ListArray.from_arrays(np.unique(np.concatenate([breaks, *wraps])), tokens.flatten())


def _text(piece: Piece, encoding: str, dotless_i: bool | None) -> Iterator[bytes]:
    """With each I as ı, where that is its lower case. With None, the start of the file decides."""
    for chunk in read_piece(piece, encoding):
        if dotless_i is None:
            start = next(read_piece(Piece(piece.path), encoding)) if piece.parts > 1 else chunk
            dotless_i = 100 * start.count("ı".encode(), 0, 1 << 16) > min(len(start), 1 << 16)
        yield (
            chunk.replace("I\u0307".encode(), b"i").replace(b"I", "ı".encode())
            if dotless_i
            else chunk
        )


def _chunks(
    pieces: Iterable[Piece], encoding: str, lowercase: bool, language: str | None
) -> Iterator[bytes]:
    """The text in batches of a few megabytes: small files share one."""
    batch: list[bytes] = []
    size = 0
    dotless_i = lowercase and (has_dotless_i(language) if language else None)
    with progress("Reading text", unit="B", unit_scale=True) as bar:
        for piece in pieces:
            for chunk in _text(piece, encoding, dotless_i):
                batch.append(chunk)
                size += len(chunk)
                if size > 7 << 20:
                    yield b"".join(batch)
                    bar.update(size)
                    batch, size = [], 0
    if size:
        yield b"".join(batch)


def sum_counts(tables: Iterable[pa.Table]) -> pa.Table:
    """Add tables of word and count up as they come, in memory that follows the vocabulary."""

    def summed() -> pa.Table:
        grouped = pa.concat_tables(waiting).group_by("word")
        return grouped.aggregate([("count", "sum")]).rename_columns(["word", "count"])

    waiting = [pa.schema({"word": pa.string(), "count": pa.int64()}).empty_table()]
    for table in tables:
        waiting.append(table)
        if sum(map(len, waiting)) > 1_000_000 + 4 * len(waiting[0]):
            waiting = [summed()]
    return summed()


def count_pieces(
    pieces: Iterable[Piece],
    lowercase: bool = True,
    encoding: str = "utf-8",
    language: str | None = None,
) -> pa.Table:
    chunks = _chunks(pieces, encoding, lowercase, language)
    return sum_counts(in_parallel(partial(_count, lowercase=lowercase), chunks))


def merge_counts(tables: Iterable[pa.Table], corpus: PathLike) -> Counts:
    if not len(table := sum_counts(tables)):
        raise InputError("the corpus is empty: it holds no words", corpus)
    return Counts.from_table(table)


def count_corpus(
    corpus: PathLike,
    *,
    lowercase: bool = True,
    encoding: str = "utf-8",
    language: str | None = None,
) -> Counts:
    """Count the tokens of a file, folder or glob."""
    pieces = [Piece(str(file)) for file in corpus_files(corpus)]
    return merge_counts([count_pieces(pieces, lowercase, encoding, language)], corpus)


def write_tokens(
    pieces: Iterable[Piece],
    out: IO[bytes],
    lowercase: bool = True,
    encoding: str = "utf-8",
    max_tokens: int | None = None,
    language: str | None = None,
) -> None:
    """Write tokens with spaces between them, a line per line of text, up to `max_tokens`."""
    left = max_tokens or 1 << 62
    chunks = _chunks(pieces, encoding, lowercase, language)
    for lines in in_parallel(partial(_lines, lowercase=lowercase), chunks):
        if len(lines.values) > left:
            offsets = np.unique(np.minimum(lines.offsets.to_numpy(), left))
            lines = pa.ListArray.from_arrays(offsets, lines.values[:left])
        text = pc.binary_join(lines, " ").cast(pa.binary()).to_pylist()
        out.write(b"\n".join([*text, b""]))
        if not (left := left - len(lines.values)):
            return
