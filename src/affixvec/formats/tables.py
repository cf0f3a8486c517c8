"""Small text tables as people save them: any common separator, with titles and blank rows."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from affixvec.core import limits
from affixvec.errors import InputError, PathLike
from affixvec.formats.files import as_text, open_input

_SEPARATORS = ("\t", ";", ",", "|", " ")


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
                lines.append((number, line.rstrip("\n")))
    if not lines:
        raise InputError("the file is empty", path)
    lines[0] = lines[0][0], lines[0][1].removeprefix("\ufeff")
    return lines


def split(line: str, separator: str) -> list[str]:
    """Without padding around the fields, and without empty fields at the end."""
    if separator == " ":
        fields = [field for field in line.replace("\t", " ").split(" ") if field]
    elif separator != "\t" and '"' in line and len(line) < csv.field_size_limit():
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:  # with tabs, a lone quote is a word
        fields = line.split(separator)
    fields = [field.strip(" \t\ufeff") for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def read_rows(
    path: PathLike,
    fits: Callable[[list[str]], bool],
    encoding: str = "utf-8",
    member: str | None = None,
) -> list[Row]:
    """Split lines by the separator under which most of them are alike and `fit` the caller."""
    lines = read_lines(path, encoding, member)
    sample = [line for _, line in lines[:: max(1, len(lines) // 500)]]

    def merit(separator: str) -> int:
        rows = (split(line, separator) for line in sample)
        widths = Counter(len(fields) for fields in rows if fields and fits(fields))
        return max(widths.values(), default=0)

    return split_lines(lines, max(_SEPARATORS, key=merit), path)


def split_lines(lines: list[tuple[int, str]], separator: str, path: PathLike) -> list[Row]:
    framed = (lines[0], lines[-1]) if lines[0][1].startswith("```") else ()  # pasted from Markdown
    lines = [line for line in lines if line not in framed and not re.fullmatch("sep=.", line[1])]
    rows = [Row(number, split(line, separator)) for number, line in lines]
    rows = [row for row in rows if row.fields]
    if separator == "\t" and len({len(row.fields) - row.fields.count("") for row in rows}) == 1:
        # Runs of tabs that line the columns up, not empty cells.
        rows = [Row(row.line, list(filter(None, row.fields))) for row in rows]
    for row in rows:
        if max(map(len, row.fields)) > limits.WORD_LENGTH:
            raise InputError(f"a word is over {limits.WORD_LENGTH:,} long", path, row.line)
    if not rows:
        raise InputError("the file is empty", path)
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


def usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.fields) for row in reversed(rows))  # on a tie, not a title's
    return max(widths, key=widths.__getitem__, default=0)


def check_width(row: Row, width: int, path: PathLike) -> list[str]:
    if len(row.fields) != width:
        cause = f"has {len(row.fields)} fields, expected {width}: {row.fields[:8]}"
        raise InputError(cause, path, row.line)
    return row.fields
