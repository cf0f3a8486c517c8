"""word2vec's text and binary formats. GloVe and fastText's .vec are dialects of the text one."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.csv as csv

from affixvec.core import limits
from affixvec.core.arrays import spans
from affixvec.core.threads import in_parallel, progress
from affixvec.core.vectors import Vectors
from affixvec.errors import InputError, PathLike, warn
from affixvec.formats.files import not_text

HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d{1,12})[ \t]+(\d{1,12})[ \t\r]*\n")
_NUMBER = re.compile(rb"[-+]?(\d+\.?\d*(e[-+]?\d+)?|\.\d+(e[-+]?\d+)?|nan|inf(inity)?)", re.I)
_CHUNK = 4 << 20

Rows = tuple[list[bytes], np.ndarray]


def trailing_numbers(line: bytes) -> int:
    """How many numbers end a line, after at least one field for the word."""
    fields = line.split()[0 if line[:1].isspace() else 1 :]
    numeric = (bool(_NUMBER.fullmatch(field)) for field in reversed(fields))
    return next((n for n, is_number in enumerate(numeric) if not is_number), len(fields))


def check_dimensions(dimensions: int, path: PathLike) -> int:
    if not 0 < dimensions <= limits.DIMENSIONS:
        cause = f"has {dimensions:,} dimensions; the limit is 1 to {limits.DIMENSIONS:,}"
        raise InputError(cause, path)
    return dimensions


class _Growing:
    """A matrix that is filled in place, so that reading never holds it twice."""

    def __init__(self, dimensions: int, announced: int) -> None:
        self.dimensions, self.used, self.announced = dimensions, 0, announced * dimensions
        self.values = np.empty(min(self.announced, 1 << 27), np.float32)  # headers can lie

    def add(self, rows: np.ndarray) -> None:
        if (end := self.used + rows.size) > len(self.values):
            size = min(2 * end, self.announced) if end <= self.announced else end + end // 8
            self.values.resize(size, refcheck=False)
        self.values[self.used : end], self.used = rows.ravel(), end

    def finished(self) -> np.ndarray:
        self.values.resize(self.used, refcheck=False)
        return self.values.reshape(-1, self.dimensions)


def read_binary(stream: IO[bytes], dimensions: int, announced: int, path: PathLike) -> Rows:
    """The records after the header: a word, a space, float32 values and perhaps a newline."""
    record = re.compile(rb"[\r\n]*+([^ ]*+) (.{%d})|(.+)" % (4 * dimensions), re.DOTALL)
    words: list[bytes] = []
    values, rest = _Growing(dimensions, announced), b""
    for chunk in progress("Reading vectors", iter(lambda: stream.read(1 << 19), b""), unit="block"):
        names, numbers, rests = zip(*record.findall(rest + chunk), strict=True)
        rest = rests[-1]
        words += names[: len(names) - bool(rest)]
        values.add(np.frombuffer(b"".join(numbers), "<f4"))
        if len(rest) > limits.LINE_BYTES:
            raise InputError(f"record {len(words) + 1} is not word2vec binary", path)
    if rest.strip():
        raise InputError(f"truncated in record {len(words) + 1}", path)
    return words, values.finished()


def read_text(
    stream: IO[bytes], dimensions: int | None, announced: int, line: int, path: PathLike
) -> Rows:
    """The rows from `line` on. Without a header, most rows decide the dimensions."""
    chunks = _chunks(stream, line, path)
    line, first = next(chunks, (line, b""))
    sample = first.removeprefix(b"\xef\xbb\xbf").split(b"\n", 50)
    widths = Counter(trailing_numbers(row) for row in sample[:50] if row.strip())
    if dimensions is None:
        dimensions = max(sorted(widths), key=lambda width: (width > 0, widths[width]))
        sample[0] = _unless_heading(sample, path)
    parser = _Parser(check_dimensions(dimensions, path), path)
    words, table = parser.parse((line, b"\n".join(sample)))
    values = _Growing(dimensions, announced)
    values.add(table)
    for more, table in progress("Reading vectors", in_parallel(parser.parse, chunks), unit="block"):
        words += more
        values.add(table)
    return words, values.finished()


def _unless_heading(lines: list[bytes], path: PathLike) -> bytes:
    """The first line, or nothing if it is a title or a data frame's column numbers."""
    fields, width = lines[0].split(), trailing_numbers(lines[0])
    counting = ([b"%d" % (i + start) for i in range(width)] for start in (0, 1))
    numbered = width > 2 and fields[-width:] in counting
    if fields and (not width or (numbered and b"." in b"".join(lines[1:2]))):
        warn(f"took line 1 for a heading: {lines[0][:60].decode(errors='replace')!r}", path)
        return b""
    return lines[0]


def _chunks(stream: IO[bytes], line: int, path: PathLike) -> Iterator[tuple[int, bytes]]:
    """Runs of whole lines, each with the number of its first."""
    while chunk := stream.read(_CHUNK):
        chunk += stream.readline(limits.LINE_BYTES)
        lines = int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == 10))
        if len(chunk) - chunk.rfind(b"\n") > limits.LINE_BYTES:
            raise InputError(f"longer than {limits.LINE_BYTES:,} bytes", path, line + lines)
        if not chunk.endswith(b"\n"):
            warn("no newline at the end: the file may be truncated in its last number", path)
        yield line, chunk
        line += lines


@dataclass
class _Parser:
    dimensions: int
    path: PathLike

    def parse(self, piece: tuple[int, bytes]) -> Rows:
        first, chunk = piece
        if rows := self._regular(chunk):
            return rows
        words, table = [], []
        for number, line in enumerate(chunk.split(b"\n"), first):
            if line.strip():
                word, values = self._irregular(line, number)
                words.append(word)
                table.append(values)
        return words, np.array(table, np.float32).reshape(-1, self.dimensions)

    def _regular(self, chunk: bytes) -> Rows | None:
        """Arrow's parser, for chunks where one separator stands between all fields."""
        sample = chunk[: chunk.find(b"\n")].removesuffix(b"\r")
        separator = "\t" if sample.count(b"\t") >= self.dimensions else " "
        numbers = [str(i) for i in range(self.dimensions)]
        padded = sample.endswith(separator.encode())
        types = {"word": pa.binary(), **dict.fromkeys(numbers, pa.float32())}
        types |= {"pad": pa.binary(0)} if padded else {}
        try:
            table = csv.read_csv(
                pa.py_buffer(chunk),
                csv.ReadOptions(column_names=types, use_threads=False, block_size=len(chunk) + 1),
                csv.ParseOptions(delimiter=separator, quote_char=False),
                csv.ConvertOptions(column_types=types, null_values=[]),
            )
        except pa.ArrowInvalid:
            return None
        if not len(table):
            return None
        (batch,) = table.select(numbers).combine_chunks().to_batches()
        return table["word"].to_pylist(), np.asarray(batch.to_tensor())

    def _irregular(self, line: bytes, number: int) -> tuple[bytes, list[float]]:
        """Any line: the last fields are the values, and all before them is the word."""
        fields = line.rsplit(None, self.dimensions)
        by_tab = line.count(b"\t") == 1 and line.partition(b"\t")[0] == fields[0]
        if len(fields) == self.dimensions and line[:1].isspace():  # the word is blank
            fields.insert(0, line[: len(line) - len(line.lstrip()) - 1])
        word, *values = fields
        # "route 66" is a word with a space in it; "walk 0.5" is a row with a value too many.
        if len(values) == self.dimensions and (
            by_tab or not re.search(rb"\s[-+]?\d*\.\d\S*$", word)
        ):
            try:
                return word, [float(value) for value in values]
            except ValueError:
                pass
        found = trailing_numbers(line)
        cause = f"expected a word and {self.dimensions} numbers, found {found}"
        hint = " (is the file truncated?)" if 0 < found < self.dimensions else ""
        raise InputError(f"{cause}{hint}: {line[:60]!r}", self.path, number)


def decode(words: list[bytes], encoding: str, path: PathLike) -> list[str]:
    if max(map(len, words), default=0) > limits.WORD_LENGTH:
        word = max(words, key=len)
        raise InputError(f"a word is over {limits.WORD_LENGTH:,} long: {word[:40]!r}...", path)
    decoded, cut = [], 0
    for word in words:
        try:
            decoded.append(word.decode(encoding))
        except UnicodeDecodeError as error:
            # word2vec.c cuts long words at a fixed number of bytes, even inside a character.
            if error.reason != "unexpected end of data" or len(word) < 40:
                raise not_text(error, f"{path}, word {len(decoded) + 1} ({word!r})") from None
            decoded.append("")
            cut += 1
    if cut:
        warn(f"{cut:,} long word(s) are cut inside a character, so not valid UTF-8", path)
    return decoded


def write(vectors: Vectors, stream: IO[bytes], binary: bool) -> None:
    """As gensim and word2vec.c read it. Text has the digits that give each float32 back."""

    def records(span: slice) -> bytes:
        words = (word.encode() for word in vectors.words[span])
        rows = vectors.table[vectors.entries[span]]
        values = map(np.ndarray.tobytes, rows.astype("<f4")) if binary else _as_digits(rows)
        return b"".join(b"%b %b\n" % record for record in zip(words, values, strict=True))

    stream.write(b"%d %d\n" % (len(vectors), vectors.dimensions))
    pieces = spans(len(vectors), 4096)
    stream.writelines(progress("Writing", in_parallel(records, pieces), total=len(pieces)))


def _as_digits(rows: np.ndarray) -> Iterable[bytes]:
    text = io.BytesIO()
    table = pa.table({str(i): column for i, column in enumerate(rows.T.copy())})
    csv.write_csv(table, text, csv.WriteOptions(include_header=False, delimiter=" "))
    return text.getvalue().splitlines()
