"""Vectors as data frames and arrays: CSV, parquet, .npz, and a bare matrix beside its words."""

import io
import zipfile
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from affixvec.errors import InputError, PathLike, warn
from affixvec.formats.columns import WORD, is_numeral
from affixvec.formats.files import open_input
from affixvec.formats.tables import split
from affixvec.formats.word2vec import check_dimensions

Matrix = tuple[list[str] | None, np.ndarray]  # a bare one has no words
PICKLE = "a pickle, which can run any code. If you trust this file, set `allow_pickle`"


def csv_separator(head: bytes) -> str | None:
    """The comma or semicolon between the numbers of the first rows, if that is what parts them."""
    lines = [line for line in head.decode(errors="replace").split("\n", 8)[:8] if line.strip()]
    for separator in ";,":
        rows = [split(line.rstrip("\r"), separator) for line in lines]
        fitting = [len(row) > 2 and all(map(is_numeral, row[2:])) for row in rows]
        if 2 * sum(fitting) >= len(rows) and not any(" " in "".join(row[2:]) for row in rows[1:]):
            return separator
    return None


def read_csv(stream: io.BufferedReader, separator: str, encoding: str, path: Path) -> Matrix:
    import pyarrow.csv as csv

    head = stream.peek(1 << 20).decode(errors="replace").removeprefix("\ufeff")
    lines = head.splitlines()[:50]
    rows = [split(line, separator) for line in lines]
    width = max(map(len, rows))
    start = next(i for i, row in enumerate(rows) if len(row) >= width - 1)
    top = [name.lower() for name in rows[start]]
    headed = not is_numeral(top[-1]) or is_column_numbers(top[2:])
    body = [row for row in rows[start + headed :] if len(row) == width] or rows[start:]
    names = [""] * (width - len(top)) + top if headed else [""] * width
    texts = [i for i in range(width) if not all(is_numeral(row[i]) for row in body if row[i:])]
    comma = separator == ";" and any("," in row[-1] for row in body)
    types = {str(i): pa.string() if i < 2 and i in texts else pa.float32() for i in range(width)}
    types |= {str(i): pa.string() for i in WORD.named(names)[:1]}
    try:
        table = csv.read_csv(
            stream,
            csv.ReadOptions(
                column_names=types, skip_rows=start + headed, encoding=encoding, block_size=8 << 20
            ),
            csv.ParseOptions(delimiter=separator),
            csv.ConvertOptions(column_types=types, null_values=[], decimal_point=".,"[comma]),
        )
    except pa.ArrowInvalid as error:
        hint = "name its `encoding`" if "UTF8" in str(error) else "is it truncated?"
        raise InputError(
            f"not a table of words and numbers ({hint}): {error}"[:300], path
        ) from None
    return _from_frame(table.rename_columns(names), path)


def is_column_numbers(fields: list[str]) -> bool:
    """Whether a row only counts up, as the header of a data frame without names does."""
    starts = ([str(i + start) for i in range(len(fields))] for start in (0, 1, 2))
    return bool(fields) and fields in starts


def read_parquet(stream: IO[bytes], path: Path) -> Matrix:
    import pyarrow.parquet as pq

    try:
        return _from_frame(pq.read_table(stream), path)
    except pa.ArrowException as error:
        raise InputError(f"the parquet file is truncated or damaged ({error})", path) from None


def _from_frame(table: pa.Table, path: Path) -> Matrix:
    """One column of words, and either columns of numbers or one of lists."""
    names, kinds = [name.lower() for name in table.column_names], table.schema.types
    numbers = [i for i, t in enumerate(kinds) if pa.types.is_floating(t) or pa.types.is_integer(t)]
    lists = [i for i, kind in enumerate(kinds) if pa.types.is_nested(kind)]
    texts = [i for i in range(len(names)) if i not in numbers + lists]
    texts = [i for i in WORD.named(names) if i in texts] or texts
    if len(texts) > 1 or len(lists) > 1 or not (numbers or lists) or not len(table):
        cause = f"expected a column named `word` and the vectors, found {names[:8]}"
        raise InputError(cause, path)
    words = table[texts[0]].cast(pa.large_string()).fill_null("").to_pylist() if texts else None
    if lists:
        if len(pc.unique(pc.list_value_length(table[lists[0]]))) > 1:
            raise InputError("its vectors differ in length, or some are missing", path)
        values = pc.list_flatten(table[lists[0]]).to_numpy().astype(np.float32)
        return words, values.reshape(len(table), -1)
    matrix = np.empty((len(table), check_dimensions(len(numbers), path)), np.float32)
    for at, i in enumerate(numbers):
        matrix[:, at] = table[i].to_numpy()
    return words, matrix


def without_labels(matrix: np.ndarray, path: PathLike) -> np.ndarray:
    """Without leading columns of row numbers or counts, which would swamp the real values."""
    sample = matrix[:2000]
    whole = (sample == np.round(sample)).all(axis=0) & (sample >= 0).all(axis=0)
    labels = int(whole.argmin())
    if not (0 < labels <= 2 and len(sample) > 2 and (sample[:, labels:] % 1 != 0).mean() > 0.7):
        return matrix
    warn(f"left out {labels} leading column(s) of whole numbers, as ids or counts", path)
    return np.ascontiguousarray(matrix[:, labels:])


def is_npz(path: Path) -> bool:
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return False
    with zipfile.ZipFile(path) as archive:
        return all(name.endswith(".npy") for name in archive.namelist())


def read_npz(path: Path, member: str | None, allow_pickle: bool) -> Matrix:
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
    arrays = {}
    for name in names:
        with open_input(path, name) as stream:
            arrays[name.removesuffix(".npy")] = _array(stream, allow_pickle, path)
    words = [a for a in arrays.values() if a.ndim == 1 and a.dtype.kind in "USO"]
    wanted = member and member.removesuffix(".npy")
    matrices = [a for name, a in arrays.items() if a.ndim == 2 and wanted in (None, name)]
    if len(matrices) != 1 or len(words) > 1:
        shapes = {name: array.shape for name, array in arrays.items()}
        cause = f"expected one array of words and one matrix (`member` names it), found {shapes}"
        raise InputError(cause, path)
    listed = [w.decode() if isinstance(w, bytes) else str(w) for a in words for w in a.tolist()]
    return listed or None, _as_matrix(matrices[0], path)


def read_npy(stream: IO[bytes], path: Path) -> Matrix:
    return None, _as_matrix(_array(stream, False, path), path)


def _array(stream: IO[bytes], allow_pickle: bool, path: Path) -> np.ndarray:
    try:
        # From memory, so that a header which claims too much fails before anything is allocated.
        data = io.BytesIO(stream.read())
        version = np.lib.format.read_magic(data)
        header = (
            np.lib.format.read_array_header_1_0
            if version == (1, 0)
            else np.lib.format.read_array_header_2_0
        )
        shape, fortran, dtype = header(data)
        if not dtype.hasobject:
            values = np.frombuffer(data.getbuffer()[data.tell() :], dtype)
            return values.reshape(shape, order="F" if fortran else "C")
    except ValueError as error:
        raise InputError(f"the array is truncated or damaged ({error})", path) from None
    if not allow_pickle:
        raise InputError(PICKLE, path)
    data.seek(0)
    return np.load(data, allow_pickle=True)


def _as_matrix(array: np.ndarray, path: Path) -> np.ndarray:
    if array.ndim != 2 or array.dtype.kind not in "fiu":
        raise InputError(f"expected a matrix of numbers, found {array.dtype} {array.shape}", path)
    check_dimensions(array.shape[1], path)
    return np.require(array, np.float32, ["C", "W", "A"])
