"""Treebanks in CoNLL-U, the format of Universal Dependencies."""

from pathlib import Path

import pandas as pd

from affixvec.errors import InputError, PathLike
from affixvec.formats.files import data_files, distinct_files
from affixvec.formats.tables import read_lines


def read_treebank(
    path: PathLike, *, encoding: str = "utf-8", member: str | None = None
) -> pd.DataFrame:
    """A file, or a folder's .conllu files. A row per word: file, form, lemma, tag and features."""
    path = Path(path).expanduser()
    files = (
        [f for f in distinct_files(data_files(path)) if ".conllu" in f.suffixes]
        if path.is_dir()
        else [path]
    )
    rows = []
    for file in files:
        for number, line in read_lines(file, encoding, member):
            if line.startswith("#"):
                continue
            if len(fields := line.split("\t")) != 10:
                raise InputError(
                    f"has {len(fields)} fields; CoNLL-U has 10, between tabs", file, number
                )
            if fields[0].isdigit():  # not a range of words, nor an empty node
                rows.append((file.name, *fields[1:4], fields[5]))
    if not rows:
        raise InputError("holds no words in CoNLL-U (a folder's files must be named .conllu)", path)
    return pd.DataFrame(rows, columns=["file", "form", "lemma", "tag", "features"])
