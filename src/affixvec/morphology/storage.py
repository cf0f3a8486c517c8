"""A lexicon as a folder of parquet and .npy files."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from affixvec.core.arrays import Bytes
from affixvec.core.threads import in_parallel
from affixvec.core.vectors import Vectors
from affixvec.formats.arrays import load_arrays, save_arrays
from affixvec.morphology.edits import Edit, EditTable
from affixvec.morphology.endings import Endings
from affixvec.morphology.families import Families
from affixvec.morphology.lemmas import Guesser
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.paradigms import Links
from affixvec.morphology.parents import Parents
from affixvec.morphology.ridge import Operators
from affixvec.morphology.rules import Rules
from affixvec.morphology.spaces import Spaces
from affixvec.morphology.wordlist import WordList


def save_lexicon(lexicon: Lexicon, folder: Path) -> None:
    listed, guesser, parents = lexicon.listed, lexicon.guesser, lexicon.parents
    words = {
        "word": pd.Series(listed.words, dtype=str),
        "log_frequency": listed.log_frequency,
        "entry": listed.entry,
        "capital": listed.capital,
    }
    tables = {
        "words": pd.DataFrame(words | {"head": lexicon.head, "edit": guesser.edit}),
        "links": pd.DataFrame(lexicon.links._asdict()),
        "rules": lexicon.rules.table,
        "families": lexicon.families.pairs,
        "edits": pd.DataFrame(guesser.table.edits, columns=Edit._fields, dtype=str),
        "suffixes": parents.suffixes,
        "first_parts": parents.first_parts,
    }
    arrays = {
        "word_hashes": listed.hashes,
        "rule_hashes": lexicon.rules.hashes,
        "rule_ends": lexicon.rules.ends,
        "neighbours": lexicon.neighbours,
        "spaces": lexicon.spaces,
        "operators": lexicon.families.operators,
        "family_endings": lexicon.families.endings,
        "lemma_endings": guesser.endings,
        "suffix_endings": parents.endings,
    }
    folder.mkdir(exist_ok=True)
    for name, table in tables.items():
        pq.write_table(
            pa.Table.from_pandas(table, preserve_index=False),
            folder / f"{name}.parquet",
            use_dictionary=False,
            row_group_size=1 << 26,
            # Numbers shrink best by their bytes' places; words are read fastest as they are.
            compression={"links": "zstd", "words": "none"}.get(name, "lz4"),
            use_byte_stream_split=name == "links",
        )
    for name, array in arrays.items():
        save_arrays(array, folder / name)
    (folder / "fitted.json").write_text(
        json.dumps({"chance": parents.chance, "weights": lexicon.weights})
    )


def _read(file: Path) -> pa.Table:
    return pq.ParquetFile(file, memory_map=True).read(use_threads=False)


def load_lexicon(folder: Path, vectors: Vectors) -> Lexicon:
    files = sorted(folder.glob("*.parquet"))
    tables = dict(zip((file.stem for file in files), in_parallel(_read, files), strict=True))

    def table(name: str) -> pd.DataFrame:
        return tables[name].to_pandas(use_threads=False)

    def array(name: str) -> np.ndarray:
        return load_arrays(np.ndarray, folder / name)

    words, fitted = table("words"), json.loads((folder / "fitted.json").read_text())
    level, entry, capital, head, edit = (words[name].to_numpy() for name in words.columns[1:])
    listed = WordList(words["word"].tolist(), level, entry, capital, array("word_hashes"))
    of_families, of_lemmas, of_suffixes = (
        load_arrays(Endings, folder / f"{name}_endings") for name in ("family", "lemma", "suffix")
    )
    spaces, operators = (
        load_arrays(Spaces, folder / "spaces"),
        load_arrays(Operators, folder / "operators"),
    )
    rules = Rules(table("rules"), load_arrays(Bytes, folder / "rule_ends"), array("rule_hashes"))
    edits = EditTable([Edit(*parts) for parts in table("edits").to_numpy().tolist()])
    return Lexicon(
        vectors,
        listed,
        spaces,
        rules,
        Links(*(column.to_numpy() for column in tables["links"].columns)),
        array("neighbours"),
        Families(listed, rules, table("families"), of_families, operators),
        head,
        Guesser(listed, head, edits, edit, of_lemmas),
        Parents(
            listed,
            head,
            vectors,
            spaces.centre,
            fitted["chance"],
            table("suffixes"),
            of_suffixes,
            table("first_parts"),
        ),
        fitted["weights"],
    )
