"""Tables for papers and pages, with every word escaped."""

import re
from pathlib import Path

import pandas as pd

from affixvec.formats.spreadsheet import write_csv

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # `\\` would take them for options
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def _cells(table: pd.DataFrame) -> list[list[str]]:
    rows = table.astype(object).where(table.notna(), "").to_numpy().tolist()
    return [[" ".join(str(cell).split()) for cell in row] for row in [list(table.columns), *rows]]


def markdown(table: pd.DataFrame) -> str:
    special = re.compile(r"[\\`*\[\]<>|&~$]|\b_|_\b")
    head, *body = ([special.sub(r"\\\g<0>", cell) for cell in row] for row in _cells(table))
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, ["---"] * len(head), *body])


def latex(table: pd.DataFrame, caption: str) -> str:
    head, *body = (
        " & ".join(cell.translate(_LATEX) for cell in row) + r" \\" for row in _cells(table)
    )
    columns = "".join("r" if dtype.kind in "iuf" else "l" for dtype in table.dtypes)
    lines = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{columns}}}", r"\hline", head]
    lines += [r"\hline", *body, r"\hline", r"\end{tabular}"]
    return "\n".join([*lines, rf"\caption{{{caption.translate(_LATEX)}}}", r"\end{table}", ""])


def write_table(table: pd.DataFrame, caption: str, stem: Path) -> None:
    """As `stem`.csv, .md and .tex."""
    write_csv(table, stem.with_suffix(".csv"))
    stem.with_suffix(".md").write_text(f"{caption}\n\n{markdown(table)}", "utf-8")
    stem.with_suffix(".tex").write_text(latex(table, caption), "utf-8")
