"""Tell the formats of word vectors apart, by content, and read or write any of them."""

import io
import re
from pathlib import Path

import numpy as np

from affixvec.errors import InputError, PathLike, examples, warn
from affixvec.formats import word2vec
from affixvec.formats.files import as_text, open_input, replacing
from affixvec.vectors import Vectors, from_rows

FORMATS = (
    "word2vec text or binary, GloVe text, fastText .vec or .bin, gensim's own files, spaCy folders"
)
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_BREAKS = re.compile(r"[ \n\r]")


def read_vectors(
    path: PathLike,
    *,
    encoding: str = "utf-8",
    member: str | None = None,
    allow_pickle: bool = False,
    ignore_header_count: bool = False,
) -> Vectors:
    """Read word vectors in any common format, compressed or in an archive.

    `member` names the file in an archive that holds several. `allow_pickle` admits gensim's own
    files, which can run code. `ignore_header_count` accepts fewer rows than the header announces.
    """
    path = Path(path).expanduser()
    rows = None
    if path.is_dir():
        words, table, rows = _read_spacy(path)
    else:
        with open_input(path, member) as stream:
            head = stream.peek(1 << 20)
            if re.match(rb"\x80[\x02-\x05]", head):
                words, table = _read_gensim(path, allow_pickle)
            elif head.startswith(_FASTTEXT_MAGIC):
                words, table = _read_fasttext(stream, encoding, path)
            else:
                words, table = _read_word2vec(stream, encoding, ignore_header_count, path)
    vectors = from_rows(words, table, rows, path)
    _remark_on_words(vectors, path)
    return vectors


def _read_word2vec(
    stream: io.BufferedReader, encoding: str, ignore_header_count: bool, path: Path
) -> tuple[list[str], np.ndarray]:
    if "\n".encode(as_text(io.BytesIO(), encoding).encoding) not in (b"\n", b"\xef\xbb\xbf\n"):
        # Rows are split as bytes, which suits every encoding but the wide ones such as UTF-16.
        recoded = io.BytesIO(as_text(stream, encoding).read().encode())
        stream, encoding = io.BufferedReader(recoded, 1 << 20), "utf-8"
    head = stream.peek(1 << 20)
    if not head.strip():
        raise InputError("the file is empty", path)
    announced = 0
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
    return _bare(word2vec.decode(words, encoding, path), path), table


def _bare(words: list[str], path: Path) -> list[str]:
    """Without what data frames add to every word: a row number, or quotes."""
    if len(words) > 1 and all(re.fullmatch(r"-?\d*\.\d+(e.*)?", word) for word in words[:100]):
        raise InputError("its rows hold numbers only: each must start with its word", path)
    for wrapped in (r"\d+\t(.+)", r'"(.+)"'):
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


def _read_spacy(folder: Path) -> tuple[list[str], np.ndarray, np.ndarray]:
    found = sorted(
        {file.parent for depth in ("", "*/", "*/*/") for file in folder.glob(f"{depth}key2row")}
    )
    if len(found) != 1:
        raise InputError(f"a folder must hold one spaCy pipeline; this has {len(found)}", folder)
    from spacy.vocab import Vocab

    try:
        vocab = Vocab().from_disk(found[0], exclude=["lookups"])
    except (ValueError, OSError, EOFError) as error:
        raise InputError(f"the spaCy vocabulary is incomplete ({error})", folder) from None
    rows = vocab.vectors.key2row
    if not rows:
        raise InputError("this spaCy pipeline has no word vectors (floret is not read)", folder)
    words = [vocab.strings[key] for key in rows]
    return words, np.asarray(vocab.vectors.data, np.float32), np.fromiter(rows.values(), int)


def _read_fasttext(
    stream: io.BufferedReader, encoding: str, path: Path
) -> tuple[list[str], np.ndarray]:
    from affixvec.formats import fasttext

    words, table = fasttext.read(stream, path)
    return word2vec.decode(words, encoding, path), table


def _read_gensim(path: Path, allow_pickle: bool) -> tuple[list[str], np.ndarray]:
    if not allow_pickle:
        cause = "a pickle, which can run any code. If you trust this file, set `allow_pickle`"
        raise InputError(cause, path)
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
    tagged = sum(bool(re.search(r".[_|/][A-Z]{2,}$", word)) for word in sample)
    if 2 * tagged > len(sample) or all(
        re.match(r"/\w+/|\w+://", word) for word in sample[1:] or sample
    ):
        cause = "the keys carry tags or a shared prefix, so few plain words will match"
        warn(f"{cause}: {examples(sample)}", path)
    if len(vectors.table) < len(vectors):
        shared = f"{len(vectors):,} words share {len(vectors.table):,} vectors"
        warn(f"{shared}; words with the same vector count as one entry", path)


def write_vectors(vectors: Vectors, path: PathLike, format: str | None = None) -> None:
    """As "text", "binary" or "gensim"; by default binary for .bin, gensim for .kv, else text."""
    from smart_open import open as open_compressed

    suffixes = Path(path).suffixes
    format = format or (
        "binary" if ".bin" in suffixes else "gensim" if ".kv" in suffixes else "text"
    )
    if format not in ("text", "binary", "gensim"):
        raise InputError(f"the format must be text, binary or gensim, not {format!r}")
    with replacing(path) as draft:
        if format == "gensim":
            vectors.to_gensim().save(str(draft), separately=[])
            return
        writable = np.array([bool(word) and not _BREAKS.search(word) for word in vectors.words])
        if not writable.all():
            lost = [vectors.words[i] for i in np.flatnonzero(~writable)]
            cause = f"word2vec's formats cannot hold white space: left out {len(lost):,} word(s)"
            warn(f"{cause}, which gensim's format would keep: {examples(lost)}", path)
            vectors = vectors.subset(np.flatnonzero(writable))
        with open_compressed(draft, "wb") as stream:
            word2vec.write(vectors, stream, binary=format == "binary")
