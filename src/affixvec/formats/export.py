"""Write word vectors for other programs."""

import os
import re
from pathlib import Path

import numpy as np

from affixvec.core.optional import require_gensim
from affixvec.core.vectors import Vectors
from affixvec.errors import InputError, PathLike, examples, warn
from affixvec.formats import word2vec
from affixvec.formats.files import COMPRESSIONS
from affixvec.formats.saved import writing_folder
from affixvec.formats.spacy import write_spacy
from affixvec.formats.writing import replacing

FORMATS = ("text", "binary", "gensim", "spacy")
_BREAKS = re.compile(r"[ \n\r]")


def format_of(path: PathLike, given: str | None = None) -> str:
    """By the last suffix, short of a compression's: .bin is binary, .kv gensim's, others text.

    A path that ends in a slash is a folder for spaCy.
    """
    if given == "spacy" or (given is None and str(path).endswith(("/", os.sep))):
        return "spacy"
    path = Path(path)
    if path.suffix in (".zip", ".lz4", ".7z", ".tar", ".tgz"):
        raise InputError(f"cannot write {path.suffix}: use {', '.join(COMPRESSIONS)} or none", path)
    if given not in (None, *FORMATS):
        raise InputError(f"the format must be one of {', '.join(FORMATS)}, not {given!r}")
    if path.is_dir():
        raise InputError(
            "is a folder, where a file is to be written; for spaCy, add --format spacy", path
        )
    suffix = (path.with_suffix("") if path.suffix in COMPRESSIONS else path).suffix
    format = given or {".bin": "binary", ".kv": "gensim"}.get(suffix, "text")
    if format == "gensim":
        require_gensim("writing this format", path)
    return format


def write_vectors(
    vectors: Vectors, path: PathLike, format: str | None = None, language: str | None = None
) -> list[str]:
    """Returns the words that were written. `language` chooses a spaCy folder's tokenizer."""
    if (format := format_of(path, format)) in ("text", "binary"):
        vectors = _without_spaces(vectors, path)
    if not len(vectors):
        raise InputError("no word is left to write", path)
    if format == "spacy":
        with writing_folder(path, version=0) as folder:
            write_spacy(vectors, folder, language)
        return vectors.words
    suffix = Path(path).suffix
    opener = COMPRESSIONS[suffix].open if suffix in COMPRESSIONS else open
    with replacing(path) as draft, opener(draft, "wb") as stream:
        if format == "gensim":
            vectors.to_gensim().save(stream)
        else:
            word2vec.write(vectors, stream, binary=format == "binary")
    return vectors.words


def _without_spaces(vectors: Vectors, path: PathLike) -> Vectors:
    writable = np.array([bool(word) and not _BREAKS.search(word) for word in vectors.words], bool)
    if writable.all():
        return vectors
    lost = [vectors.words[i] for i in np.flatnonzero(~writable)]
    cause = f"word2vec's formats cannot hold white space: left out {len(lost):,} word(s)"
    warn(f"{cause}, which gensim's format would keep: {examples(lost)}", path)
    return vectors.subset(np.flatnonzero(writable))
