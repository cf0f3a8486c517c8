"""Find the columns of a table: as the user names them, then by header, then by content.

A reader states the *roles* that it needs, such as a word and a count. Where more than one column
could play a role, the error shows the columns and the option that settles it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from affixvec.errors import InputError, PathLike, warn
from affixvec.formats.tables import Row, usual_width

Columns = Sequence[str | int] | str | int | None  # per role, a header name or a position from 1

NUMERAL = re.compile(r"[-+]?[.,]?\d([\d.,]|['’\xa0\u202f ]\d{3})*([eE][-+]?\d+)?", re.ASCII)
_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}(([,.'’\xa0\u202f ])\d{3})(\2\d{3})*", re.ASCII)
_INDEX = re.compile(r"|#|rank|id|index|row|no\.?|nr\.?|unnamed: \d+")
_TOTAL = re.compile(r"(?i)((grand )?totals?|sum|mean|average):?")
_FAULTY = re.compile(r"(?i)^(n/?a|nan|null|none|-?inf|#.*!|#n/a)$|(^|\s)\d{3}")  # as a number
_HEADING_ROWS = 30


class Role(NamedTuple):
    name: str
    header: str  # a pattern for the names that leave no doubt
    likely: str = "(?!)"  # and for those that count where no column has such a name
    numeric: bool = False

    def named(self, names: list[str]) -> list[int]:
        for pattern in (self.header, self.likely):
            if found := [i for i, name in enumerate(names) if re.fullmatch(pattern, name)]:
                return found
        return []


WORD = Role("word", r"(word|token|term)s?", r"(word ?)?forms?|item|type|n-?gram|spelling|lemma")


def is_numeral(field: str) -> bool:
    return bool(NUMERAL.fullmatch(field))


def _names(row: Row) -> list[str]:
    return [name.lower().lstrip("# ") for name in row.fields]


def is_comment(row: Row) -> bool:
    """Unlike a row about hashtags, a comment has # on its first word alone."""
    return row.fields[0].startswith("#") and not any("#" in field for field in row.fields[1:])


@dataclass
class Table:
    path: PathLike
    roles: Sequence[Role]
    columns: list[str]  # the user's choice, or none
    names: list[str]  # in lower case, or none
    rows: list[Row]

    @classmethod
    def find(
        cls,
        rows: list[Row],
        path: PathLike,
        roles: Sequence[Role],
        columns: Columns,
        is_data: Callable[[list[str]], bool],
    ) -> Table:
        """Part the titles and the header from the rows, the first of which `is_data`."""
        chosen = str(columns).split(",") if isinstance(columns, str | int) else columns or ()
        chosen = [str(name).strip().lower() for name in chosen]
        layout = ", ".join(role.name for role in roles)
        if chosen and len(chosen) != len(roles):
            raise InputError(f"`columns` needs {len(roles)} name(s) or position(s): {layout}", path)
        top = rows[: min(_HEADING_ROWS, len(rows) - 1)]
        named = [i for i, row in enumerate(top) if _is_header(row, roles, chosen, is_data)]
        width = usual_width(rows[named[0] + 1 :]) if named else 0
        # A title may speak of words and counts too, but seldom has the table's width.
        named = [i for i in named if width - len(top[i].fields) in (0, 1)] or [
            i for i in named if len(top[i].fields) > 2 < width
        ]
        header = next(iter(named), None)
        if header is not None:
            start = header + 1
        else:
            starts = (i for i, row in enumerate(rows[:_HEADING_ROWS]) if is_data(row.fields))
            if (start := next(starts, -1)) < 0:
                cause = f"expected the columns {layout}, found {rows[0].fields[:6]}"
                raise InputError(cause, path, rows[0].line)
            while start < len(rows) - 1 and rows[start].fields[0] == "#":
                start += 1
            # Only one row can name the columns. A full row below that one is faulty data.
            width = usual_width(rows[start:])
            full = [i for i in range(start) if len(rows[i].fields) == width]
            header = next((i for i in full if not is_comment(rows[i])), None)
            if header is not None and any(map(_FAULTY.search, rows[header].fields[1:])):
                cause = f"expected the columns {layout}, found {rows[header].fields[:6]}"
                raise InputError(cause, path, rows[header].line)
            start = start if header is None else header + 1
        for i, row in enumerate(rows[:start]):
            known = i == header and any(role.named(_names(row)) for role in roles)
            if not (known or row.fields[0] == "#" or row.fields[0].startswith("# ")):
                warn(f"took line {row.line} for a heading: {' '.join(row.fields)[:60]!r}", path)
        names, rows = [] if header is None else _names(rows[header]), rows[start:]
        if names and usual_width(rows) == len(names) + 1 and counts_up([r.fields[0] for r in rows]):
            names = ["", *names]  # R gives its row names no name
        return cls(path, roles, chosen, names, rows)

    @cached_property
    def width(self) -> int:
        return len(self.names) or usual_width(self.rows)

    def cells(self, column: int, most: int = 2000) -> list[str]:
        """The filled cells of a column, from rows spread over the table."""
        rows = self.rows[:: 1 + len(self.rows) // most]
        return [cell for row in rows for cell in row.fields[column : column + 1] if cell]

    def is_numeric(self, column: int) -> bool:
        cells = self.cells(column)
        return bool(cells) and sum(map(is_numeral, cells)) > 0.6 * len(cells)

    def is_index(self, column: int) -> bool:
        """Row numbers, ranks or ids."""
        if self.names and _INDEX.fullmatch(self.names[column]) and self.is_numeric(column):
            return True
        return counts_up([cell for row in self.rows[:2000] for cell in row.fields[column:][:1]])

    def named(self, role: Role) -> int | None:
        """The column that the user or the header gives to a role."""
        if self.columns:
            name = self.columns[self.roles.index(role)]
            if name.isdigit() and 0 < int(name) <= self.width:
                return int(name) - 1
            if name not in self.names:
                raise self.unclear(f"it has no column {name!r}")
            return self.names.index(name)
        if not (found := role.named(self.names)):
            return None
        if len(found) > 1 or not re.fullmatch(role.header, self.names[found[0]]):
            self.tell_choice(role, found[0], self.number_columns() if role.numeric else self._texts)
        return found[0]

    @cached_property
    def _texts(self) -> list[int]:
        return [i for i in range(self.width) if self.cells(i) and not self.is_numeric(i)]

    def number_columns(self) -> list[int]:
        return [i for i in range(self.width) if self.is_numeric(i) and not self.is_index(i)]

    def word_columns(self, wanted: int) -> list[int]:
        """The columns of text. While there are too many, sentences and then tags are left out."""

        def is_prose(cells: list[str]) -> bool:
            return sum(cell.count(" ") for cell in cells) > 2 * len(cells)

        def is_tags(cells: list[str]) -> bool:
            few = len(set(cells)) <= min(len(cells) / 3, 40)
            return few or all(len(cell) == 1 or cell.isupper() for cell in cells)

        found = self._texts
        for unlike in (is_prose, is_tags):
            kept = [i for i in found if not unlike(self.cells(i))]
            found = kept if len(kept) >= wanted else found
        return found

    def word_column(self) -> int:
        """The one column of words."""
        if (named := self.named(WORD)) is not None:
            return named
        found = self.word_columns(1)
        if not found or (len(found) > 1 and not self.names):
            raise self.unclear("it is ambiguous which column holds the words")
        self.tell_choice(WORD, found[0], found)
        return found[0]

    def tell_choice(self, role: Role, column: int, rivals: list[int]) -> None:
        if len(rivals) > 1:
            cause = f"took column {self._shown(column)} for the {role.name}"
            warn(f"{cause}; `columns` names another", self.path)

    def _shown(self, column: int) -> str:
        name = f" {self.names[column]!r}" if self.names else ""
        return f"{column + 1}{name} ({', '.join(cell[:20] for cell in self.cells(column)[:2])})"

    def unclear(self, cause: str) -> InputError:
        shown = "; ".join(map(self._shown, range(min(self.width, 12))))
        option = ", ".join(role.name for role in self.roles)
        return InputError(
            f"{cause}. The columns are {shown}. Set `columns` to the names or positions of "
            f"[{option}], or add a header row with those names",
            self.path,
        )

    def filled(self, words: list[int], values: Sequence[int] = ()) -> list[Row]:
        """The rows with these columns, less those without any word and a closing total."""
        kept, blank, needed = [], [], max([*words, *values]) + 1
        for row in self.rows:
            own = [cell for i in words for cell in row.fields[i : i + 1] if cell]
            label = next(filter(None, row.fields))
            closing = row is self.rows[-1] and _TOTAL.fullmatch(label)
            if not own or (closing and (len(own) < len(words) or self._adds_up(row))):
                blank.append(row.line)
            elif len(own) == len(words) and len(row.fields) >= needed:
                kept.append(row)
            elif not row.fields[0].startswith("#"):
                cause = f"expected {', '.join(role.name for role in self.roles)}: {row.fields[:6]}"
                raise InputError(cause, self.path, row.line)
        if blank:
            warn(
                f"left out {len(blank):,} row(s), without a word or a total, from line {blank[0]}",
                self.path,
            )
        if not kept:
            raise InputError("holds no words", self.path)
        return kept

    def _adds_up(self, last: Row) -> bool:
        """Whether the last row holds a column's sum."""
        for column, cell in enumerate(last.fields):
            cells = [c for row in self.rows for c in row.fields[column:][:1] if _PLAIN.fullmatch(c)]
            if _PLAIN.fullmatch(cell) and np.isclose(sum(map(float, cells)), 2 * float(cell)):
                return True
        return False

    def numbers(self, rows: list[Row], column: int, large: bool = False) -> np.ndarray:
        """With decimal commas or thousands separators, where the column shows which is meant.

        1.234 is a plain fraction, unless the numbers may be `large`.
        """
        cells = [row.fields[column] for row in rows]
        marked = [(row, c) for row, c in zip(rows, cells, strict=True) if not c.isdigit()]
        if marked and all(_GROUPED.fullmatch(cell) for _, cell in marked):
            if any(not re.fullmatch(r"\d+[.,]\d+", cell) for _, cell in marked):
                cells = [re.sub(r"\D", "", cell) for cell in cells]
            elif large:
                cause = f"{marked[0][1]} is ambiguous: remove thousands separators"
                raise InputError(cause, self.path, marked[0][0].line)
        if not any("." in cell for _, cell in marked):
            cells = [cell.replace(",", ".") for cell in cells]
        for row, cell in zip(rows, cells, strict=True):
            if not _PLAIN.fullmatch(cell) or not np.isfinite(float(cell)):
                cause = f"{row.fields[column]!r} is not a plain number (no thousands separators)"
                raise InputError(cause, self.path, row.line)
        return np.array([int(c) if c.isdigit() and len(c) < 19 else float(c) for c in cells])


def _is_header(
    row: Row, roles: Sequence[Role], chosen: list[str], is_data: Callable[[list[str]], bool]
) -> bool:
    """It names every role; or it names one, and could not be data."""
    names = _names(row)
    if wanted := {name for name in chosen if not name.isdigit()}:
        return wanted <= set(names)
    named = [bool(role.named(names)) for role in roles]
    if all(named):
        return len(roles) > 1 or not any(map(is_numeral, names))
    return any(named) and len(names) >= len(roles) and not is_data(row.fields)


def counts_up(cells: list[str]) -> bool:
    """Whether whole numbers rise by one, at least nearly always."""
    values = [int(cell) for cell in cells if cell.isascii() and cell.isdigit() and len(cell) < 19]
    return len(values) > max(1, len(cells) / 2) and bool(np.mean(np.diff(values) == 1) > 0.8)
