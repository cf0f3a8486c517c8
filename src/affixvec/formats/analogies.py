"""Analogy questions: Google's layout, four columns, MSR's tagged files and BATS's pairs."""

import hashlib
import re
from itertools import permutations
from pathlib import Path

import pandas as pd

from affixvec import limits
from affixvec.errors import InputError, PathLike, warn
from affixvec.formats import tables
from affixvec.formats.files import is_data

Question = tuple[str | None, str, str, str, list[str]]

_LAYOUT = "four words, MSR's five columns, or a word and its forms"
_ROLES = (  # the names of the columns a, b, c and the answer
    r"a|w(ord)?[ _]?[1a]|base|lemma|singular|source|stem|word",
    r"b|a\*|w(ord)?[ _]?[2b]|form|plural",
    r"c|w(ord)?[ _]?[3c]",
    r"d|b\*|w(ord)?[ _]?[4d]|answers?|target|expected",
)
_SECTION_COLUMNS = ("section", "category", "type", "relation", "tag")
_COLUMN = re.compile("|".join([*_ROLES, *_SECTION_COLUMNS, ""]))

# MSR also circulates without its tags. They follow from the position in that exact list.
_MSR_DIGEST = "870f6b3a1fa94daa"
_MSR_TAGS = [
    *["JJ_JJR", "JJR_JJ", "JJ_JJS", "JJS_JJ", "JJS_JJR", "JJR_JJS"] * 500,
    *["NN_NNS", "NNS_NN"] * 500,
    *["NN_NNPOS", "NNPOS_NN"] * 500,
    *["VB_VBD", "VBD_VB", "VB_VBZ", "VBZ_VB", "VBZ_VBD", "VBD_VBZ"] * 500,
]


def read_analogies(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None
) -> pd.DataFrame:
    """Read a file, or a folder of files, into columns section, a, b, c and answers (a list)."""
    path = Path(path).expanduser()
    questions = [q for file in _files(path) for q in _read_file(file, encoding, member)]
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
    files = sorted(f for f in path.rglob("*") if f.is_file() and is_data(str(f.relative_to(path))))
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
    return _is_question(fields) and fields[0].count(" ") < 3


def _read_file(path: Path, encoding: str, member: str | None) -> list[Question]:
    rows = tables.read_rows(path, _is_tight, encoding, member)
    rows = [row for row in rows if not _is_comment(row)]
    body = [row for row in rows if _section(row) is None]
    if not body:
        return []
    if member and member.endswith(".questions"):
        return _with_answers(
            body, path, path, encoding, member.removesuffix("questions") + "answers"
        )
    if answers := _answers_of(path):
        return _with_answers(body, path, answers, encoding)
    widths = [len(row.fields) for row in body]
    width = max((4, 5, 2, 6), key=widths.count)
    first = next((row.line for row in rows if _section(row) is not None), 0)
    top = next((row for row in body if len(row.fields) == width), body[0])
    titled = top is body[0] and len(body) > 1 and top.line < first < body[1].line

    def fits(fields: list[str]) -> bool:
        named = all(_COLUMN.fullmatch(field.lower()) for field in fields)
        heading = fields is top.fields and top is not body[-1] and (named or titled)
        return len(fields) == width and not heading

    names, kept = tables.split_heading(body, fits, path, _LAYOUT)
    if width == 2:
        return _from_pairs(kept, path)
    # Titles stand above the first section, not inside it.
    start = min(kept[0].line, first or kept[0].line)
    return _from_columns([row for row in rows if row.line >= start], names, width, path)


def _is_comment(row: tables.Row) -> bool:
    """Unlike a question about hashtags, a comment has # on its first word alone."""
    return row.fields[0].startswith("#") and not any("#" in field for field in row.fields[1:])


def _section(row: tables.Row) -> str | None:
    match = re.fullmatch(r":\s*(\w.*)|:", " ".join(row.fields))
    return (match[1] or "") if match else None


def _alternatives(field: str) -> list[str]:
    if field[:2] in ("['", '["') and field.endswith("]"):  # a list, as pandas writes it
        return [form[1:-1] for form in re.findall(r"""'[^']*'|"[^"]*\"""", field)]
    return [form.strip() for form in re.split(r"[/,]", field) if form.strip()] or [field]


def _from_columns(
    rows: list[tables.Row], names: list[str], width: int, path: Path
) -> list[Question]:
    tag = next((i for i, name in enumerate(names) if name in _SECTION_COLUMNS), None)
    if not names and width > 4:
        tag = _tag_column([row.fields for row in rows if len(row.fields) == width])
    words = [i for i in range(width) if i != tag and (not names or names[i])]
    if len(words) != 4:
        raise InputError(f"has {width} columns; expected {_LAYOUT}", path, rows[0].line)
    roles = [[i for i in words if names and re.fullmatch(role, names[i])] for role in _ROLES]
    if all(len(columns) == 1 for columns in roles) and "a*" not in names:
        words = [columns[0] for columns in roles]
    section, questions = None, []
    for row in rows:
        if (heading := _section(row)) is not None:
            section = heading
            continue
        fields = tables.check_width(row, width, path)
        a, b, c, d = (fields[i] for i in words)
        if not (a and b and c):
            raise InputError("a question word is empty", path, row.line)
        questions.append((section if tag is None else fields[tag], a, b, c, _alternatives(d)))
    return questions


def _tag_column(rows: list[list[str]]) -> int | None:
    """MSR's fourth column, or else a first column that repeats as sections do."""
    if all(re.fullmatch(r"[A-Z$]+_[A-Z$]+", row[3]) for row in rows):
        return 3
    distinct = [len(set(column)) for column in zip(*rows, strict=True)]
    return 0 if distinct[0] < min(distinct[1:]) else None


def _from_pairs(rows: list[tables.Row], path: Path) -> list[Question]:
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
