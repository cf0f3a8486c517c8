"""Analogy questions: Google's layout, four columns, MSR's files, BATS's pairs, UniMorph tables."""

import hashlib
import re
from itertools import permutations
from pathlib import Path

import pandas as pd

from affixvec.core import limits
from affixvec.core.frequencies import from_wordfreq
from affixvec.core.language import fits
from affixvec.errors import InputError, PathLike, note, warn
from affixvec.formats import tables
from affixvec.formats.columns import Columns, Role, Table, is_comment
from affixvec.formats.files import data_files, distinct_files
from affixvec.formats.inflections import (
    LEAST_FREQUENCY,
    draw_questions,
    is_inflection_table,
    paradigms_of,
)

Question = tuple[str | None, str, str, str, list[str]]

_ROLES = [
    Role("a", r"a|w(ord)?[ _]?[1a]", "base|lemma|singular|source|stem|word"),
    Role("b", r"b|w(ord)?[ _]?[2b]", "form|plural"),
    Role("c", r"c|w(ord)?[ _]?[3c]"),
    Role("d", r"d|w(ord)?[ _]?[4d]|answers?|target|expected"),
]
_SECTION = Role("section", "section|category|type|relation|tag")
# Headers that name no role: a*, b*, or the terms of grammar above a list of pairs.
_OTHER_NAMES = re.compile(
    r"[ab]\*|(present|past)( tense| participle)?|infinitive|participle|gerund|inflected|derived|"
    r"positive|comparative|superlative|"
)

# MSR also circulates without its tags. They follow from the position in that exact list.
_MSR_DIGEST = "870f6b3a1fa94daa"
_MSR_TAGS = [
    *["JJ_JJR", "JJR_JJ", "JJ_JJS", "JJS_JJ", "JJS_JJR", "JJR_JJS"] * 500,
    *["NN_NNS", "NNS_NN"] * 500,
    *["NN_NNPOS", "NNPOS_NN"] * 500,
    *["VB_VBD", "VBD_VB", "VB_VBZ", "VBZ_VB", "VBZ_VBD", "VBD_VBZ"] * 500,
]


def read_analogies(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None, columns: Columns = None
) -> pd.DataFrame:
    """Read a file, or a folder of files, into columns section, a, b, c and answers (a list).

    `columns` gives the names or positions of a, b, c and the answer, where they are in doubt.
    """
    path = Path(path).expanduser()
    questions = [
        (file.stem if section is None and path.is_dir() else section, a, b, c, answers)
        for file in _files(path)
        for section, a, b, c, answers in _read_file(file, encoding, member, columns)
    ]
    if not questions:
        raise InputError("holds no questions", path)
    frame = pd.DataFrame(questions, columns=["section", "a", "b", "c", "answers"])
    frame["section"] = pd.Series([question[0] for question in questions], dtype=object)
    if len(frame) == len(_MSR_TAGS) and _digest(questions) == _MSR_DIGEST:
        frame["section"] = pd.Series(_MSR_TAGS, dtype=object)
    if echoes := sum(set(answers) <= {a, b, c} for _, a, b, c, answers in questions):
        cause = f"{echoes:,} of {len(frame):,} questions have their answer among their own words"
        warn(f"{cause}; methods that exclude those words cannot get them right", path)
    return frame


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path.with_suffix(".questions") if path.suffix == ".answers" else path]
    files = distinct_files(data_files(path))
    return [file for file in files if file.suffix == ".questions" and _answers_of(file)] or files


def _answers_of(path: Path) -> Path | None:
    answers = path.with_suffix(".answers")
    return answers if path.suffix == ".questions" and answers.exists() else None


def _digest(questions: list[Question]) -> str:
    return hashlib.sha256(" ".join(" ".join(q[1:4]) for q in questions).encode()).hexdigest()[:16]


def _is_question(fields: list[str]) -> bool:
    return 2 <= len(fields) <= 6


def _is_tight(fields: list[str]) -> bool:
    """A question, and not one that is still to be split: "walk walked dream dreamed,dreamt"."""
    return len(fields) > 1 and fields[0].count(" ") < 3


def _read_file(path: Path, encoding: str, member: str | None, columns: Columns) -> list[Question]:
    rows = tables.read_rows(path, _is_tight, encoding, member)
    rows = [row for row in rows if not is_comment(row)]
    body = [row for row in rows if _section(row) is None]
    if not body:
        return []
    if is_inflection_table(body):
        return _from_table(body, path)
    if member and member.endswith(".questions"):
        return _with_answers(
            body, path, path, encoding, member.removesuffix("questions") + "answers"
        )
    if answers := _answers_of(path):
        return _with_answers(body, path, answers, encoding)
    if 2 * sum(map(_is_joined, body)) > len(body):
        rows = [_unjoined(row) if _section(row) is None else row for row in rows]
        body = [row for row in rows if _section(row) is None]
    widths = [len(row.fields) for row in body]
    width = max((4, 5, 2, 6, tables.usual_width(body)), key=widths.count)
    first = next((row.line for row in rows if _section(row) is not None), 0)
    top = next((row for row in body if len(row.fields) == width), body[0])
    titled = top is body[0] and len(body) > 1 and top.line < first < body[1].line
    heading = top is not body[-1] and (titled or all(map(_is_name, top.fields)))

    def is_data(fields: list[str]) -> bool:
        return len(fields) == width > 1 and not (heading and fields is top.fields)

    table = Table.find(body, path, _ROLES[: 2 if width == 2 else 4], columns, is_data)
    if width == 2:
        return _from_pairs(table)
    # Titles stand above the first section, not inside it.
    start = min(table.rows[0].line, first or table.rows[0].line)
    return _from_columns([row for row in rows if row.line >= start], table)


def _from_table(rows: list[tables.Row], path: Path) -> list[Question]:
    """Among the forms that are common by wordfreq, if it knows the table's language."""
    language, (score, _) = next(
        iter(fits(list(dict.fromkeys(row.fields[1] for row in rows if row.fields[1:]))).items())
    )
    counts = from_wordfreq(language) if score > 0.05 else None
    common = counts and paradigms_of(rows, lambda forms: counts.frequency(forms) >= LEAST_FREQUENCY)
    note(
        f"{path}: drew the questions from "
        + (f"the forms that are common in {language}" if common else "all its forms")
    )
    return list(
        draw_questions(common or paradigms_of(rows, None)).itertuples(index=False, name=None)
    )


def _is_name(field: str) -> bool:
    name = field.lower()
    return bool(_OTHER_NAMES.fullmatch(name)) or any(r.named([name]) for r in [*_ROLES, _SECTION])


def _is_joined(row: tables.Row) -> bool:
    """As "walk:walked go:went", or "walk : walked :: go : went"."""
    return ":" in " ".join(row.fields) and len(row.fields) != 4 == len(_unjoined(row).fields)


def _unjoined(row: tables.Row) -> tables.Row:
    return tables.Row(row.line, [w.strip() for f in row.fields for w in f.split(":") if w.strip()])


def _section(row: tables.Row) -> str | None:
    match = re.fullmatch(r":\s+(.*)|:([-+]?\w.*)|:", " ".join(row.fields))
    return (match[1] or match[2] or "") if match else None


def _alternatives(field: str) -> list[str]:
    if field[:2] in ("['", '["') and field.endswith("]"):  # a list, as pandas writes it
        return [form[1:-1] for form in re.findall(r"""'[^']*'|"[^"]*\"""", field)]
    return [form.strip() for form in re.split(r"[/,]", field) if form.strip()] or [field]


def _from_columns(rows: list[tables.Row], table: Table) -> list[Question]:
    path, width, names = table.path, table.width, table.names
    tag = next(iter(_SECTION.named(names)), None)
    if not names and width > 4:
        tag = _tag_column([row.fields for row in table.rows if len(row.fields) == width])
    words = [column for role in _ROLES if (column := table.named(role)) is not None]
    if len(set(words)) != 4 or ("a*" in names and not table.columns):
        words = [i for i in range(width) if i != tag and (width == 4 or not table.is_numeric(i))]
    if len(words) != 4:
        raise table.unclear("expected four words, MSR's five columns, or a word and its forms")
    tag = None if tag in words else tag
    section, questions = None, []
    for row in rows:
        if (heading := _section(row)) is not None:
            section = heading
            continue
        whole = width if len(row.fields) <= max(words) or not names else min(len(row.fields), width)
        fields = tables.check_width(row, whole, path) + [""] * (width - whole)
        a, b, c, d = (fields[i] for i in words)
        if not (a and b and c):
            raise InputError("a question word is empty", path, row.line)
        questions.append((section if tag is None else fields[tag], a, b, c, _alternatives(d)))
    return questions


def _tag_column(rows: list[list[str]]) -> int | None:
    """MSR's fourth column, or else a first or last column that repeats as sections do."""
    if all(re.fullmatch(r"[A-Z$]+_[A-Z$]+", row[3]) for row in rows):
        return 3
    distinct = [len(set(column)) for column in zip(*rows, strict=True)]
    ends = [i for i in (0, len(distinct) - 1) if distinct.count(distinct[i]) == 1]
    return next((i for i in ends if distinct[i] == min(distinct)), None)


def _from_pairs(table: Table) -> list[Question]:
    rows, path = table.rows, Path(table.path)
    alike = [row.fields[0][:2] == row.fields[-1][:2] for row in rows]
    if not table.names and not alike[0] and all(alike[1:]):
        warn(f"read line {rows[0].line} as a pair, not a header: {rows[0].fields}", path)
    if len(rows) * (len(rows) - 1) > limits.QUESTIONS:
        cause = f"{len(rows):,} pairs would make over {limits.QUESTIONS:,} questions"
        raise InputError(cause, path)
    pairs = []
    for row in rows:
        word, *forms = row.fields
        if len(forms) != 1 and not all(form.endswith(",") for form in forms[:-1]):
            tables.check_width(row, 2, path)
        pairs.append((word, _alternatives(",".join(forms) or tables.check_width(row, 2, path)[1])))
    return [(path.stem, a, b[0], c, d) for (a, b), (c, d) in permutations(pairs, 2)]


def _with_answers(
    rows: list[tables.Row], path: Path, other: Path, encoding: str, member: str | None = None
) -> list[Question]:
    answers = tables.read_rows(other, _is_question, encoding, member)
    if len(answers) != len(rows):
        cause = f"incomplete: {len(rows):,} questions, but {len(answers):,} answers in {other.name}"
        raise InputError(cause, path)
    questions: list[Question] = []
    for question, answer in zip(rows, answers, strict=True):
        a, b, c = tables.check_width(question, 3, path)
        tag, d = tables.check_width(answer, 2, other)
        questions.append((tag, a, b, c, [d]))
    return questions
