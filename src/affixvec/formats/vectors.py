"""Tell the formats of word vectors apart, by content, and read any of them."""

import io
import os
import re
import warnings
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from affixvec.core.frequencies import from_wordfreq
from affixvec.core.language import choose_language, wordlist_for
from affixvec.core.optional import require_gensim
from affixvec.core.vectors import Vectors, from_rows
from affixvec.errors import InputError, PathLike, examples, warn
from affixvec.formats import frames, word2vec
from affixvec.formats.files import as_text, as_utf8, is_floret, open_input
from affixvec.formats.lists import read_words, words_in
from affixvec.formats.spacy import read_spacy
from affixvec.formats.tables import read_lines

FORMATS = (
    "word2vec text or binary, GloVe text, fastText .vec or .bin, gensim's own files, "
    "spaCy folders, CSV, parquet, .npz, .npy"
)
Vocabulary = PathLike | Iterable[str] | None
_FLORET_WORDS = 300_000  # the most frequent
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_PICKLE_MAGIC = re.compile(rb"\x80[\x02-\x05]")
_PREFIX = re.compile(r"(/\w+/\w+/|\w+://\S*/)")  # /c/en/walk
_TAG = re.compile(r"(?<=.)[_|/][A-Z]{2,}$")  # walk_VERB


def read_vectors(
    path: PathLike,
    *,
    encoding: str = "utf-8",
    member: str | None = None,
    vocabulary: Vocabulary = None,
    language: str | None = None,
    strip_keys: bool | str = False,
    allow_pickle: bool = False,
    ignore_header_count: bool = False,
) -> Vectors:
    """Read word vectors in any common format, compressed or in an archive.

    `member` names the file in an archive that holds several. `vocabulary` is the word list of a
    bare matrix or of floret vectors; the latter default to wordfreq's words for `language`.
    `strip_keys` turns walk_VERB and /c/en/walk into walk; given a prefix, it keeps
    only the keys that have it. `allow_pickle` admits gensim's own files, which can run code.
    `ignore_header_count` accepts fewer rows than the header announces.
    """
    path = Path(path).expanduser()
    words: list[str] | None
    rows = None
    if path.is_dir():
        words, table, rows = read_spacy(
            path, partial(_floret_words, vocabulary, language, encoding)
        )
    elif frames.is_npz(path):
        words, table = frames.read_npz(path, member, allow_pickle)
    else:
        with open_input(path, member) as stream:
            head = stream.peek(1 << 20)
            _check_head(head, allow_pickle, path)
            if _PICKLE_MAGIC.match(head):
                words, table = _read_gensim(path)
            elif head.startswith(_FASTTEXT_MAGIC):
                words, table = _read_fasttext(stream, encoding, path)
            elif head.startswith(b"PAR1"):
                words, table = frames.read_parquet(stream, path)
            elif head.startswith(b"\x93NUMPY"):
                words, table = frames.read_npy(stream, path)
            else:
                words, table = _read_text(stream, encoding, ignore_header_count, path)
    if words is None:
        words = _read_vocabulary(vocabulary, len(table), encoding, path)
    elif vocabulary and not (path.is_dir() and is_floret(path)):
        raise InputError("has words of its own, so it takes no `vocabulary`", path)
    if strip_keys:
        kept, words = _stripped(words, strip_keys, path)
        rows = kept if rows is None else rows[kept]
    vectors = from_rows(words, table, rows, path)
    _remark_on_words(vectors, path)
    return vectors


def check_readable(path: PathLike, member: str | None, allow_pickle: bool) -> None:
    """Raise what `read_vectors` would at the sight of a file's first bytes."""
    path = Path(path).expanduser()
    if path.is_file() and not frames.is_npz(path):
        with open_input(path, member) as stream:
            _check_head(stream.peek(len(_FASTTEXT_MAGIC)), allow_pickle, path)


def _check_head(head: bytes, allow_pickle: bool, path: Path) -> None:
    if _PICKLE_MAGIC.match(head):
        if not allow_pickle:
            raise InputError(frames.PICKLE, path)
        require_gensim("reading this format", path)
    elif head.startswith(_FASTTEXT_MAGIC):
        require_gensim("reading a fastText model", path)


def _read_vocabulary(file: Vocabulary, size: int, encoding: str, path: Path) -> list[str]:
    if not file:
        raise InputError("a matrix of numbers only: give its word list as `vocabulary`", path)
    if not isinstance(file, str | os.PathLike):
        return list(file)
    lines = read_lines(file, encoding)
    with warnings.catch_warnings(action="ignore"):  # the number of rows settles any doubt
        words = words_in(lines, file)
    if len(words) < size == len(lines):
        words = [line.split("\t")[0].strip() for _, line in lines]
    if len(words) != size:
        raise InputError(f"has {size:,} rows, but {file} has {len(words):,} words", path)
    return words


def _stripped(keys: list[str], prefix: bool | str, path: Path) -> tuple[np.ndarray, list[str]]:
    """The rows that stay, and their words."""
    if not isinstance(prefix, str):
        found = sorted({match[1] for key in keys if (match := _PREFIX.match(key))})
        if len(found) > 1:
            cause = f"the keys have several prefixes: set `strip_keys` to one of {examples(found)}"
            raise InputError(cause, path)
        return np.arange(len(keys)), [
            _TAG.sub("", key.removeprefix("".join(found))) for key in keys
        ]
    if not (kept := [i for i, key in enumerate(keys) if key.startswith(prefix)]):
        raise InputError(f"no key starts with {prefix!r}: {examples(keys)}", path)
    return np.array(kept), [_TAG.sub("", keys[i].removeprefix(prefix)) for i in kept]


def _read_text(
    stream: io.BufferedReader, encoding: str, ignore_header_count: bool, path: Path
) -> frames.Matrix:
    if "\n".encode(as_text(io.BytesIO(), encoding).encoding) not in (b"\n", b"\xef\xbb\xbf\n"):
        # Rows are split as bytes, which suits every encoding but the wide ones such as UTF-16.
        stream, encoding = as_utf8(stream, encoding), "utf-8"
    head = stream.peek(1 << 20)
    if not head.strip():
        raise InputError("the file is empty", path)
    if word2vec.HEADER.match(head):
        return _read_word2vec(stream, encoding, ignore_header_count, path)
    if separator := frames.csv_separator(head):
        words, table = frames.read_csv(stream, separator, encoding, path)
    else:
        words, table = _read_word2vec(stream, encoding, ignore_header_count, path)
        if len(words) > 1 and all(re.fullmatch(r"-?\d*\.\d+(e.*)?", word) for word in words[:3]):
            return None, np.column_stack([np.array(words, np.float32), table])
    return words, frames.without_labels(table, path)


def _read_word2vec(
    stream: io.BufferedReader, encoding: str, ignore_header_count: bool, path: Path
) -> tuple[list[str], np.ndarray]:
    head, announced = stream.peek(1 << 20), 0
    if header := word2vec.HEADER.match(head):
        announced, dimensions = int(header[1]), word2vec.check_dimensions(int(header[2]), path)
        stream.read(header.end())
        if _is_binary(head[header.end() :], dimensions):
            words, table = word2vec.read_binary(stream, dimensions, announced, path)
        else:
            line = header[0].count(b"\n") + 1
            words, table = word2vec.read_text(stream, dimensions, announced, line, path)
    elif b"\0" not in head[:200] and _has_rows(head):
        words, table = word2vec.read_text(stream, None, 0, 1, path)
    else:
        raise InputError(
            f"not a recognised format ({FORMATS}; text is UTF-8 unless you name an `encoding`). "
            f"It starts with {head[:60]!r}",
            path,
        )
    if len(words) < announced and not ignore_header_count:
        raise InputError(
            f"truncated: the header announces {announced} rows, but there are {len(words)}. "
            "If the header is wrong, set `ignore_header_count`",
            path,
        )
    return _bare(word2vec.decode(words, encoding, path)), table


def _bare(words: list[str]) -> list[str]:
    """Without what data frames add to every word: a row number, or quotes."""
    for wrapped in (r'"?\d+"?[\t ](.+)', r'"(.+)"'):
        if len(words) > 1 and all(re.fullmatch(wrapped, word) for word in words):
            words = [re.sub(wrapped, r"\1", word) for word in words]
    return words


def _has_rows(head: bytes) -> bool:
    lines = [line for line in head.split(b"\n", 20)[:20] if line.strip()]
    return 2 * sum(word2vec.trailing_numbers(line) > 0 for line in lines) >= len(lines)


def _is_binary(body: bytes, dimensions: int) -> bool:
    """Unless the first row reads as text, bytes that no number or word would have decide."""
    first = body.lstrip(b"\r\n").split(b"\n", 1)[0]
    if word2vec.trailing_numbers(first) >= dimensions:
        return False
    return not first.partition(b" ")[2].isascii() or bool(
        re.search(rb"[\0-\x08\x0e-\x1f]", body[:4096])
    )


def _floret_words(
    vocabulary: Vocabulary, language: str | None, encoding: str, strings: Sequence[str]
) -> list[str]:
    if isinstance(vocabulary, str | os.PathLike):
        return read_words(vocabulary, encoding=encoding)
    if vocabulary is not None:
        return list(islice(vocabulary, _FLORET_WORDS))
    try:
        wordlist = wordlist_for(language) if language else choose_language(strings, None)
    except InputError:
        cause = "floret vectors have no words of their own, and wordfreq has none in their language"
        raise InputError(f"{cause}: give `counts` or a word list as `vocabulary`") from None
    return from_wordfreq(wordlist, strings).words[:_FLORET_WORDS]


def _read_fasttext(
    stream: io.BufferedReader, encoding: str, path: Path
) -> tuple[list[str], np.ndarray]:
    from affixvec.formats import fasttext

    words, table = fasttext.read(stream, path)
    return word2vec.decode(words, encoding, path), table


def _read_gensim(path: Path) -> tuple[list[str], np.ndarray]:
    from gensim.utils import SaveLoad

    try:
        model = SaveLoad.load(str(path))
        keyed = getattr(model, "wv", model)
        return [str(key) for key in keyed.index_to_key], np.array(keyed.vectors, np.float32)
    except FileNotFoundError as error:
        raise InputError(f"its companion file {error.filename} is missing", path) from None
    except Exception as error:  # a damaged pickle can raise anything
        raise InputError(f"not a gensim model, or an incomplete one ({error!r})", path) from None


def _remark_on_words(vectors: Vectors, path: Path) -> None:
    sample = vectors.words[:: max(1, len(vectors) // 200)]
    if 2 * sum(bool(_TAG.search(word) or _PREFIX.match(word)) for word in sample) > len(sample):
        cause = "the keys carry tags or a shared prefix, so few plain words will match"
        warn(f"{cause} unless you set `strip_keys`: {examples(sample)}", path)
    if len(vectors.table) < len(vectors):
        shared = f"{len(vectors):,} words share {len(vectors.table):,} vectors"
        warn(f"{shared}; words with the same vector count as one entry", path)
