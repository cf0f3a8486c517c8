"""The small data sets: word lists, categories, multiple choice and segmentations."""

import re
from pathlib import Path

import pandas as pd

from affixvec.errors import InputError, PathLike, warn
from affixvec.formats import tables
from affixvec.formats.columns import WORD, Columns, Role, Table, is_numeral


def read_words(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None, columns: Columns = None
) -> list[str]:
    """A word per line, or a table's column of words. `columns` gives its name or position."""
    return words_in(tables.read_lines(path, encoding, member), path, columns)


def words_in(lines: list[tuple[int, str]], path: PathLike, columns: Columns = None) -> list[str]:
    separator = _separator(lines, bool(columns))
    rows = tables.split_lines(lines, separator, path)
    width = tables.usual_width(rows)
    numeric = [i for i, field in enumerate(rows[-1].fields) if width > 1 and is_numeral(field)]

    def is_data(fields: list[str]) -> bool:
        return len(fields) >= width and all(is_numeral(fields[i]) for i in numeric if i < width)

    if width == 1 and not columns:
        return _plain_list(rows, path)
    table = Table.find(rows, path, [WORD], columns, is_data)
    plain = not (table.names or columns or table.is_numeric(0))  # a word, a tab, and any notes
    column = 0 if plain else table.word_column()
    return [row.fields[column] for row in table.filled([column])]


def _separator(lines: list[tuple[int, str]], is_table: bool) -> str:
    """A tab, unless another gives columns. "New York" and "hello," are words in a plain list."""
    for separator in ("\t", ";", ",", " "):
        rows = [tables.Row(n, tables.split(line, separator)) for n, line in lines[:500]]
        width = tables.usual_width(rows)
        full = [row.fields for row in rows if len(row.fields) == width]
        columns = zip(*full[len(full) // 2 :], strict=True)
        numeric = [all(map(is_numeral, cells)) for cells in columns]
        named = is_table or any(WORD.named([name.lower() for name in row]) for row in full[:2])
        mixed = len(full) > 1 and any(numeric) and not all(numeric)
        if width > 1 and len(full) > 0.6 * len(rows) and (named or mixed or separator == "\t"):
            return separator
    for separator in ";,":  # a spreadsheet's one column: quoted, or with empty cells beside it
        if all(line.rstrip().endswith((separator, '"')) for _, line in lines):
            return separator
    return "\t"


def _plain_list(rows: list[tables.Row], path: PathLike) -> list[str]:
    """Less a header, and less titles: phrases at the top of a list that has no other."""
    words = [next(filter(None, row.fields)) for row in rows]
    start = next((i for i, word in enumerate(words[:5]) if word.count(" ") < 2), 0)
    if len(words) < start + 3 or any(" " in word for word in words[start:]):
        start = 0
    start += len(words) > start + 1 and bool(re.fullmatch(WORD.header, words[start].lower()))
    for row, word in zip(rows[:start], words, strict=False):
        warn(f"took line {row.line} for a heading: {word[:60]!r}", path)
    return words[start:]


def read_categories(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None, columns: Columns = None
) -> pd.DataFrame:
    """Columns word and category. Without a header, the one with fewer values is the category."""
    rows = tables.read_rows(path, lambda fields: len(fields) in (2, 3), encoding, member)
    roles, width = [WORD, Role("category", "category|class")], tables.usual_width(rows)
    table = Table.find(rows, path, roles, columns, lambda fields: len(fields) == width > 1)
    word, category = map(table.named, roles)
    if word is None or category is None:
        if table.width != 2:
            raise table.unclear("it is ambiguous which columns hold the word and its category")
        category, word = sorted((0, 1), key=lambda i: len(set(table.cells(i))))
    listed = [(row.fields[word], row.fields[category]) for row in table.filled([word], [category])]
    return pd.DataFrame(listed, columns=["word", "category"])


def read_choices(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None
) -> pd.DataFrame:
    """Columns word and choices, the right one first.

    Either TOEFL's own pair of files, NAME.qst and NAME.ans, or rows of a word, its synonym and the
    wrong choices.
    """
    if Path(path).suffix == ".qst":
        return _numbered_choices(Path(path), encoding)
    rows = tables.read_rows(path, lambda fields: len(fields) > 2, encoding, member)
    rows = [tables.Row(row.line, [field for field in row.fields if field != "|"]) for row in rows]
    width = tables.usual_width(rows)
    roles = [WORD, Role("synonym", "synonym|answer"), Role("other choices", r"(choice|other).*")]
    rows = Table.find(rows, path, roles, None, lambda fields: len(fields) == width > 2).rows
    listed = [tables.check_width(row, width, path) for row in rows]
    return pd.DataFrame({"word": [f[0] for f in listed], "choices": [f[1:] for f in listed]})


def _numbered_choices(path: Path, encoding: str) -> pd.DataFrame:
    """Lines "1. word", then "a. choice". An answer's line has its number, and ends in a letter."""
    lines = (line.split() for _, line in tables.read_lines(path.with_suffix(".ans"), encoding))
    right = {fields[0].rstrip("."): fields[-1] for fields in lines}
    questions: list[tuple[int, str, str | None, dict[str, str]]] = []
    for number, line in tables.read_lines(path, encoding):
        match = re.fullmatch(r"\s*(\d+|[a-z])[.)]?\s+(.*\S)\s*", line)
        if match and match[1].isdigit():
            questions.append((number, match[2], right.get(match[1]), {}))
        elif match and questions:
            questions[-1][3][match[1]] = match[2]
        else:
            raise InputError("expected a numbered word or a lettered choice", path, number)
    rows = []
    for number, word, letter, choices in questions:
        if letter not in choices or len(choices) != len(questions[0][3]):
            raise InputError("this question lacks a choice, or its answer", path, number)
        rows.append(
            (word, [choices[key] for key in sorted(choices, key=lambda key: key != letter)])
        )
    return pd.DataFrame(rows, columns=["word", "choices"])


def read_segmentations(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None
) -> dict[str, list[str]]:
    """Each word's morphemes, from SIGMORPHON 2022's layout: word, tab, morphemes joined by @@."""
    segmented = {}
    for number, line in tables.read_lines(path, encoding, member):
        if len(fields := line.split("\t")) < 2:
            raise InputError("expected a word, a tab and its morphemes", path, number)
        segmented[fields[0]] = [morpheme.strip() for morpheme in fields[1].split("@@")]
    return segmented
