"""Tables of word counts: word and count in either order, perhaps among other columns."""

import re

import numpy as np
import pyarrow as pa

from affixvec.counts import Counts
from affixvec.errors import InputError, PathLike, warn
from affixvec.formats import tables


def _fits(fields: list[str]) -> bool:
    return len(fields) > 1 and any(map(tables.NUMERAL.fullmatch, fields))


def _splits_well(fields: list[str]) -> bool:
    """Cut at its comma, "the 1,234" would pass for a count of the word "the 1"."""
    return _fits(fields) and not re.search(r" \d+$", fields[0])


def read_counts(path: PathLike, *, encoding: str = "utf-8", member: str | None = None) -> Counts:
    """Read a mapping from word to count. Repeated words are summed."""
    rows = tables.read_rows(path, _splits_well, encoding, member)
    width = tables.usual_width(rows)
    # A title can end in a number too, so the first row of data must have the usual width.
    layout = "a word and its count"
    names, rows = tables.split_heading(rows, lambda f: _fits(f) and len(f) == width, path, layout)
    word, count = _columns(names, [row.fields for row in rows if len(row.fields) == width], path)
    if width == 2:  # with spaces for separators, a phrase falls into several fields
        rows = [row if len(row.fields) <= 2 else _joined(row, count) for row in rows]
    words = [tables.check_width(row, width, path)[word] for row in rows]
    values = np.array([tables.number(row, count, path) for row in rows])
    _check_values(rows, count, values, path)
    if "" in words:
        raise InputError("the word is empty", path, rows[words.index("")].line)
    if re.fullmatch(r"(?i)(grand )?total|sum", words[-1]) and values[-1] == values[:-1].sum():
        warn(f"took line {rows[-1].line} for the total, not a word", path)
        words, values = words[:-1], values[:-1]
    return Counts.from_table(pa.table({"word": words, "count": values}))


def _columns(names: list[str], rows: list[list[str]], path: PathLike) -> tuple[int, int]:
    sample = rows[:: max(1, len(rows) // 1000)]
    shares = [
        np.mean([bool(tables.NUMERAL.fullmatch(f)) for f in column])
        for column in zip(*sample, strict=True)
    ]
    counts = [i for i, share in enumerate(shares) if share == max(shares)]
    words = [i for i, share in enumerate(shares) if share < max(shares) and share <= 0.9]
    counts = [i for i in counts if not names or names[i] not in ("rank", "id", "index", "")]
    counts = [i for i, n in enumerate(names) if re.fullmatch(r"counts?|freq\w*|n", n)] or counts
    words = [i for i, n in enumerate(names) if re.fullmatch(r"(word|token|term)s?", n)] or words
    if len(words) != 1 or len(counts) != 1:
        cause = "ambiguous which column holds the words and which the counts"
        raise InputError(f"{cause}: add a header row that names them `word` and `count`", path)
    return words[0], counts[0]


def _joined(row: tables.Row, count: int) -> tables.Row:
    fields = row.fields
    phrase = fields[1:] if count == 0 else fields[:-1]
    if any(map(tables.NUMERAL.fullmatch, phrase[1:])):  # as likely a spaced number: 1 234
        return row
    joined = [fields[0], " ".join(phrase)] if count == 0 else [" ".join(phrase), fields[-1]]
    return tables.Row(row.line, joined)


def _check_values(rows: list[tables.Row], count: int, values: np.ndarray, path: PathLike) -> None:
    if not values.any():
        raise InputError("every count is zero", path)
    for i in np.flatnonzero((values < 0) | ~np.isfinite(values))[:1]:
        raise InputError(f"{rows[i].fields[count]} cannot be a count", path, rows[i].line)
    pointed = [row for row in rows if "." in row.fields[count]]
    if pointed and all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", row.fields[count]) for row in pointed):
        cause = f"{pointed[0].fields[count]} is ambiguous: remove thousands separators"
        raise InputError(cause, path, pointed[0].line)
