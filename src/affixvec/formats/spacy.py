"""The vectors of a spaCy pipeline: a table of words, or floret's table of n-grams."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from affixvec.core.arrays import spans
from affixvec.core.threads import progress
from affixvec.core.vectors import Vectors
from affixvec.errors import InputError, warn
from affixvec.formats.files import spacy_vocabularies


def read_spacy(
    folder: Path, choose_words: Callable[[Sequence[str]], list[str]]
) -> tuple[list[str], np.ndarray, np.ndarray | None]:
    """Words, a table, and each word's row. `choose_words` picks floret's from its strings."""
    if len(found := spacy_vocabularies(folder)) != 1:
        raise InputError(f"a folder must hold one spaCy pipeline; this has {len(found)}", folder)
    from spacy.vocab import Vocab

    try:
        vocab = Vocab().from_disk(found[0], exclude=["lookups"])
    except (ValueError, OSError, EOFError) as error:
        raise InputError(f"the spaCy vocabulary is incomplete ({error})", folder) from None
    if vocab.vectors.mode == "floret":
        words = choose_words(list(vocab.strings))
        return words, _floret_rows(vocab.vectors, words), None
    if not (rows := vocab.vectors.key2row):
        raise InputError("this spaCy pipeline has no word vectors", folder)
    if nameless := sum(key not in vocab.strings for key in rows):
        warn(f"left out {nameless:,} vector(s) whose words are missing from strings.json", folder)
        rows = {key: row for key, row in rows.items() if key in vocab.strings}
    words = [vocab.strings[key] for key in rows]
    return words, np.asarray(vocab.vectors.data, np.float32), np.fromiter(rows.values(), int)


def _floret_rows(floret: Any, words: list[str]) -> np.ndarray:
    table = np.empty((len(words), floret.shape[1]), np.float32)
    for span in progress("Summing n-grams", spans(len(words), 2048)):
        table[span] = floret.get_batch(words[span])
    return table


def write_spacy(vectors: Vectors, folder: Path, language: str | None) -> None:
    """A blank pipeline with these vectors, and the language's tokenizer if spaCy has that."""
    import spacy
    from spacy.vectors import Vectors as Table

    try:
        nlp = spacy.blank(language or "xx")
    except ImportError:  # no such language, or its tokenizer needs another package
        nlp = spacy.blank("xx")
    table = nlp.vocab.vectors = Table(strings=nlp.vocab.strings, data=np.asarray(vectors.table))
    rows = dict(zip(vectors.words, vectors.entries.tolist(), strict=True))
    # spaCy looks a token up as it is, so an embedding in lower case gets Walk and WALK too.
    if 10 * sum(word != word.lower() for word in rows) < len(rows):
        for case in (str.capitalize, str.upper):
            rows |= {case(w): rows[w] for w in vectors.words[::-1] if case(w) not in rows}
    for word, row in rows.items():
        table.add(nlp.vocab.strings.add(word), row=row)
    nlp.to_disk(folder)
