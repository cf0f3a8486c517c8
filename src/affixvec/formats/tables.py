"""Small text tables as people save them: any common separator, with titles and blank rows."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from affixvec import limits
from affixvec.errors import InputError, PathLike, warn
from affixvec.formats.files import as_text, open_input

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
NUMERAL = re.compile(r"[-+]?\.?\d[\d.,]*([eE][-+]?\d+)?", re.ASCII)  # looks like one, at least
_SEPARATORS = ("\t", ";", ",", " ")


class Row(NamedTuple):
    line: int
    fields: list[str]


def read_lines(
    path: PathLike, encoding: str = "utf-8", member: str | None = None
) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    lines = []
    with open_input(path, member) as stream:
        text = as_text(stream, encoding)
        for number, line in enumerate(iter(lambda: text.readline(limits.LINE_BYTES), ""), 1):
            if len(line) >= limits.LINE_BYTES:
                raise InputError(f"longer than {limits.LINE_BYTES:,} characters", path, number)
            if "\0" in line:
                raise InputError(f"not {encoding} text: name its `encoding`", path, number)
            if line.strip(" \t\n\ufeff"):
                lines.append((number, line.rstrip("\n").removeprefix("\ufeff")))
    if not lines:
        raise InputError("the file is empty", path)
    return lines


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [field for field in line.replace("\t", " ").split(" ") if field]
    if separator != "\t" and '"' in line and len(line) < csv.field_size_limit():
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:  # with tabs, a lone quote is a word
        fields = line.split(separator)
    fields = [field.strip(" ") for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def read_rows(
    path: PathLike,
    fits: Callable[[list[str]], bool],
    encoding: str = "utf-8",
    member: str | None = None,
) -> list[Row]:
    """Split lines by the separator under which most of them `fit` the caller's layout."""
    lines = read_lines(path, encoding, member)
    sample = [line for _, line in lines[:: max(1, len(lines) // 500)]]
    separator = max(_SEPARATORS, key=lambda s: sum(fits(_split(line, s)) for line in sample))
    rows = [Row(number, _split(line, separator)) for number, line in lines]
    rows = [row for row in rows if row.fields and row.fields != ["sep="]]
    if separator == "\t" and len({len(row.fields) - row.fields.count("") for row in rows}) == 1:
        # Runs of tabs that line the columns up, not empty cells.
        rows = [Row(row.line, list(filter(None, row.fields))) for row in rows]
    for row in rows:
        if max(map(len, row.fields)) > limits.WORD_LENGTH:
            raise InputError(f"a word is over {limits.WORD_LENGTH:,} long", path, row.line)
    return list(_unquoted(rows)) if separator in "\t " else rows


def _unquoted(rows: list[Row]) -> Iterator[Row]:
    """Undo quoting where it shows: on every row, or by the doubled quotes of spreadsheets."""
    everywhere = all(any(field[:1] == '"' for field in row.fields) for row in rows[1:] or rows)
    quoted = re.compile(r'"(([^"]|"")+)"' if everywhere else r'"([^"]*(""[^"]*)+)"')
    for row in rows:
        for i, field in enumerate(row.fields):
            if field[:1] == '"' and (match := quoted.fullmatch(field)):
                row.fields[i] = match[1].replace('""', '"')
        yield row


def split_heading(
    rows: list[Row], fits: Callable[[list[str]], bool], path: PathLike, layout: str
) -> tuple[list[str], list[Row]]:
    """The column names in lower case (or none), and the rows below any titles and names."""
    start = next((i for i, row in enumerate(rows[:10]) if fits(row.fields)), None)
    if not rows:
        raise InputError("the file is empty", path)
    if start is None:
        cause = f"expected {layout}, found {len(rows[0].fields)} field(s): {rows[0].fields[:6]}"
        raise InputError(cause, path, rows[0].line)
    names, width = [], usual_width(rows[start:])
    # Only one row can name the columns. A full row below that one is faulty data.
    full = [row for row in rows[:start] if len(row.fields) == width and row.fields[0][:1] != "#"]
    if full and full[0] is not rows[start - 1] and not rows[start - 1].fields[0].startswith("#"):
        raise InputError(f"expected {layout}: {rows[start - 1].fields}", path, rows[start - 1].line)
    if start and len(rows[start - 1].fields) == width:
        names = [name.lower().lstrip("# ") for name in rows[start - 1].fields]
    for row in rows[:start]:
        if not row.fields[0].startswith("#"):
            warn(f"took line {row.line} for a heading: {' '.join(row.fields)[:60]!r}", path)
    return names, rows[start:]


def usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.fields) for row in reversed(rows))  # on a tie, not a title's
    return max(widths, key=widths.__getitem__, default=0)


def check_width(row: Row, width: int, path: PathLike) -> list[str]:
    if len(row.fields) != width:
        cause = f"has {len(row.fields)} fields, expected {width}: {row.fields[:8]}"
        raise InputError(cause, path, row.line)
    return row.fields


def number(row: Row, column: int, path: PathLike) -> float:
    field = row.fields[column]
    if not _NUMBER.fullmatch(field):
        cause = f"{field!r} is not a plain number (no thousands separator, a point for decimals)"
        raise InputError(cause, path, row.line)
    return int(field) if field.isdigit() and len(field) < 19 else float(field)
