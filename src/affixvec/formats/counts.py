"""Tables of word counts: word and count in either order, perhaps among other columns."""

import re

import numpy as np
import pyarrow as pa

from affixvec.core.counts import Counts
from affixvec.errors import InputError, PathLike
from affixvec.formats import tables
from affixvec.formats.columns import WORD, Columns, Role, Table, is_numeral

COUNT = Role("count", r"counts?|freq(uency)?|n", r"freq.*|.*(count|freq\w*)|occurrences?", True)
_LOGARITHM = re.compile(r"zipf|(?<![a-z])(lo?g|ln)(?![a-z])|log_?(freq|count|prob)")


def _fits(fields: list[str]) -> bool:
    return len(fields) > 1 and any(map(is_numeral, fields))


def _splits_well(fields: list[str]) -> bool:
    """Cut at its comma, "the 1,234" would pass for a count of the word "the 1"."""
    return _fits(fields) and not re.search(r" \d+$", fields[0])


def read_counts(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None, columns: Columns = None
) -> Counts:
    """Read a mapping from word to count. Repeated words are summed.

    `columns` gives the names or positions of the word and the count, where they are in doubt.
    """
    rows = tables.read_rows(path, _splits_well, encoding, member)
    width = tables.usual_width(rows)
    # A title can end in a number too, so the first row of data must have the usual width.
    table = Table.find(rows, path, [WORD, COUNT], columns, lambda f: _fits(f) and len(f) == width)
    word, count = table.word_column(), _count_column(table)
    if table.width == 2:  # with spaces for separators, a phrase falls into several fields
        table.rows = [_joined(row, count, path) for row in table.rows]
    rows = table.filled([word], [count])
    for row in rows:
        if len(row.fields) > table.width:
            tables.check_width(row, table.width, path)
    words, values = [row.fields[word] for row in rows], table.numbers(rows, count, large=True)
    _check_values(table, rows, count, values)
    if all(word.endswith(":") for word in words):  # printed as "the: 900"
        words = [word[:-1] for word in words]
    return Counts.from_table(pa.table({"word": words, "count": values}))


def _count_column(table: Table) -> int:
    if (named := table.named(COUNT)) is not None:
        return named
    found = table.number_columns()
    found = [i for i in found if not _is_logarithm(table, i)] or found
    if not found:
        raise table.unclear("it has no counts: numbers that rise by one are ranks or ids")
    if len(found) > 1:
        raise table.unclear("it is ambiguous which column holds the counts")
    return found[0]


def _is_logarithm(table: Table, column: int) -> bool:
    return bool(table.names and _LOGARITHM.search(table.names[column]))


def _joined(row: tables.Row, count: int, path: PathLike) -> tables.Row:
    fields = row.fields
    if len(fields) <= 2:
        return row
    phrase = fields[1:] if count == 0 else fields[:-1]
    if any(map(is_numeral, phrase[1:])):  # as likely a spaced number: 1 234
        tables.check_width(row, 2, path)
    joined = [fields[0], " ".join(phrase)] if count == 0 else [" ".join(phrase), fields[-1]]
    return tables.Row(row.line, joined)


def _check_values(table: Table, rows: list[tables.Row], count: int, values: np.ndarray) -> None:
    if not values.any():
        raise InputError("every count is zero", table.path)
    # Real frequencies span orders of magnitude.
    narrow = len(values) > 50 and values.dtype.kind == "f" and 2 < values.max() < 25
    narrow = narrow and values.max() < 10 * np.median(values)
    if _is_logarithm(table, count) or narrow or (values < 0).all():
        cause = f"column {count + 1} looks logarithmic (Zipf values, log10): give plain counts"
        raise InputError(cause, table.path)
    for i in np.flatnonzero(values < 0)[:1]:
        raise InputError(f"{rows[i].fields[count]} cannot be a count", table.path, rows[i].line)
