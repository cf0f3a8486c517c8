"""Rated word pairs, such as WordSim353, SimLex, SCWS and Rare Words."""

import re
from functools import partial

import numpy as np
import pandas as pd

from affixvec.errors import PathLike, warn
from affixvec.formats import tables
from affixvec.formats.columns import Columns, Role, Table, is_numeral

FIRST = Role("word1", r"(w|word|term)[ _]?[1a]|a|verb")
SECOND = Role("word2", r"(w|word|term)[ _]?[2b]|b|noun")
RATING = Role(
    "rating",
    r"rating|score|similarity|relatedness|mean|average|avg|human \(mean\)|mean rating",
    r"sim.*|.*(mean|average|avg).*|(\w+[ _])?(rating|score|similarity|relatedness)|gold",
    numeric=True,
)
_RATER = re.compile(r"[a-z ]*[ _#]?\d+")


def _fits(fields: list[str]) -> bool:
    return len(fields) > 2 and any(map(is_numeral, fields))


def read_similarity(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None, columns: Columns = None
) -> pd.DataFrame:
    """Read columns a, b and rating. `columns` gives their names or positions in the file."""
    rows = tables.read_rows(path, _fits, encoding, member)
    table = Table.find(
        rows, path, [FIRST, SECOND, RATING], columns, partial(_is_pair, _numeric(rows))
    )
    a, b = table.named(FIRST), table.named(SECOND)
    if a is None or b is None:
        words = table.word_columns(2)
        if len(words) < 2 or (len(words) > 2 and not table.is_numeric(words[1] + 1)):
            raise table.unclear("it is ambiguous which two columns hold the words")
        a, b = words[:2]
    rated = _rating_columns(table, b)
    rows = table.filled([a, b], rated)
    rating = np.mean([table.numbers(rows, column) for column in rated], axis=0)
    first, second = ([row.fields[i] for row in rows] for i in (a, b))
    return pd.DataFrame({"a": first, "b": second, "rating": rating})


def _numeric(rows: list[tables.Row]) -> list[bool]:
    """Which columns hold numbers in the middle of the table."""
    sample = [row.fields for row in rows[len(rows) // 2 :][:50] if _fits(row.fields)]
    return [sum(map(is_numeral, cells)) > 0.6 * len(cells) for cells in zip(*sample, strict=False)]


def _is_pair(numeric: list[bool], fields: list[str]) -> bool:
    """A title may hold a number too, but not where the other rows do."""
    alike = (is_numeral(field) for field, usual in zip(fields, numeric, strict=False) if usual)
    return _fits(fields) and len(fields) >= min(len(numeric), 8) and all(alike)


def _rating_columns(table: Table, last_word: int) -> list[int]:
    """One column, or else those of the single raters."""
    if (named := table.named(RATING)) is not None:
        return [named]
    found = table.number_columns()
    found = [i for i in found if i > last_word] or found
    found = found or [i for i in range(last_word + 1, table.width) if table.is_numeric(i)]
    if len(found) == 1:
        return found
    if not found or (table.names and not all(_RATER.fullmatch(table.names[i]) for i in found)):
        raise table.unclear("it is ambiguous which column holds the rating")
    full = [
        r for r in table.rows[:500] if all(any(map(is_numeral, r.fields[i:][:1])) for i in found)
    ]
    values = np.column_stack([table.numbers(full, column) for column in found])
    # People rate in whole or half points, and a mean seldom is one.
    fine = [i for i, column in zip(found, values.T, strict=True) if (2 * column % 1).any()]
    is_mean = np.allclose(values[:, 0], values[:, 1:].mean(axis=1), atol=0.01)
    if table.names or (len(found) > 2 and not fine and not is_mean):
        warn(f"the ratings are the mean of {len(found)} columns; `columns` names one", table.path)
        return found
    if len(fine) != 1 and not is_mean:
        table.tell_choice(RATING, (fine or found)[0], found)
    return found[:1] if is_mean else (fine or found)[:1]
