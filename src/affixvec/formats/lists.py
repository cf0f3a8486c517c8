"""The small data sets: word lists, rated pairs, categories, multiple choice and segmentations."""

import re
from pathlib import Path

import pandas as pd

from affixvec.errors import InputError, PathLike
from affixvec.formats import tables


def read_words(path: PathLike, *, encoding: str = "utf-8", member: str | None = None) -> list[str]:
    """A word per line. What follows a tab, such as a count, is ignored."""
    return [
        line.strip().split("\t")[0].strip() for _, line in tables.read_lines(path, encoding, member)
    ]


def read_ratings(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None
) -> pd.DataFrame:
    """Columns a, b and rating: the first two columns of words, and the first of numbers after."""

    def fits(fields: list[str]) -> bool:
        return not fields[0].startswith("#") and any(map(tables.NUMERAL.fullmatch, fields[2:]))

    rows = tables.read_rows(path, lambda fields: len(fields) > 2 and fits(fields), encoding, member)
    _, rows = tables.split_heading(rows, fits, path, "two words and a rating")
    width = min(tables.usual_width(rows), 8)
    sample = zip(*(row.fields[:width] for row in rows if len(row.fields) >= width), strict=True)
    numeric = [2 * sum(bool(tables.NUMERAL.fullmatch(f)) for f in c) >= len(c) for c in sample]
    words = [i for i, is_number in enumerate(numeric) if not is_number][:2]
    if len(words) < 2 or True not in numeric[words[1] :]:
        raise InputError("expected two columns of words and then one of ratings", path)
    rating, rated = numeric.index(True, words[1]), []
    for row in rows:
        if len(row.fields) <= rating:
            raise InputError(f"expected two words and a rating: {row.fields[:6]}", path, row.line)
        rated.append((*(row.fields[i] for i in words), tables.number(row, rating, path)))
    return pd.DataFrame(rated, columns=["a", "b", "rating"])


def read_categories(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None
) -> pd.DataFrame:
    """Columns word and category. Without a header, the one with fewer values is the category."""
    rows = tables.read_rows(path, lambda fields: len(fields) in (2, 3), encoding, member)
    names = [name.lower() for name in rows[0].fields]
    if {"word", "category"} <= set(names):
        word, category = names.index("word"), names.index("category")
        # A category's last row may lack its word.
        listed = [row.fields for row in rows[1:] if len(row.fields) > max(word, category)]
    else:
        listed = [tables.check_width(row, 2, path) for row in rows]
        category, word = sorted((0, 1), key=lambda i: len({fields[i] for fields in listed}))
    if not listed:
        raise InputError("holds no words", path)
    return pd.DataFrame(
        [(f[word], f[category]) for f in listed if f[word]], columns=["word", "category"]
    )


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
    layout = "a word, its synonym and other choices"
    _, rows = tables.split_heading(rows, lambda fields: len(fields) == width > 2, path, layout)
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
