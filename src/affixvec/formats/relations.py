"""SemEval-2012 task 2: for each relation, a few example pairs and some rated ones."""

import re
from pathlib import Path

import pandas as pd

from affixvec.errors import InputError, PathLike
from affixvec.formats.tables import read_lines, split

_EXAMPLES = "subcategories-paradigms.txt"
_RATED = re.compile(r'(-?\d+(?:\.\d*)?)\s++"?([^":]++):([^":]++)"?')


def read_relations(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None
) -> pd.DataFrame:
    """The test relations in the task's folder: relation, a, b and rating (NaN for an example)."""
    folder = Path(path).expanduser()
    files = {
        file.stem.partition("-")[2]: file for file in folder.rglob("Testing/GoldRatings-*.txt")
    }
    lists = sorted(folder.rglob(_EXAMPLES))
    if member or not (files and lists):
        raise InputError(
            f"must be an unpacked folder with {_EXAMPLES} and Testing/GoldRatings-*.txt", folder
        )
    examples = {}
    for _, line in read_lines(lists[0], encoding):
        fields = split(line, ",")
        examples["".join(fields[:2])] = [pair.split(":") for pair in fields if pair.count(":") == 1]
    rows: list[tuple[str, str, str, float]] = []
    for relation, file in sorted(files.items()):
        if not examples.get(relation):
            raise InputError(f"has no example for the relation {relation}", lists[0])
        rows += [(relation, a, b, float("nan")) for a, b in examples[relation]]
        for number, line in read_lines(file, encoding):
            if match := _RATED.fullmatch(line.strip()):
                rows.append((relation, match[2], match[3], float(match[1])))
            elif not line.startswith("#"):
                raise InputError(
                    'expected a rating and a pair, as in 50.0 "nod:agreement"', file, number
                )
    return pd.DataFrame(rows, columns=["relation", "a", "b", "rating"])
