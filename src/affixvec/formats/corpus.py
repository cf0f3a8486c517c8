"""Raw text: plain, wikiextractor's output, the Westbury Lab layout, and JSON lines."""

import html
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from affixvec.core import limits
from affixvec.errors import InputError
from affixvec.formats.files import as_text, is_packed, members, open_input

_CHUNK = 4 << 20
_MARKER = re.compile(rb"<doc\b[^\n]*>[ \r]*$|</doc>|---END\.OF\.DOCUMENT---", re.M)
_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"[^"\n]+"\s*:')


class Piece(NamedTuple):
    """Part number `part` of a file cut into `parts`. A packed file cannot be cut."""

    path: str
    part: int = 0
    parts: int = 1


def read_piece(piece: Piece, encoding: str = "utf-8") -> Iterator[bytes]:
    """The running text of a piece, as UTF-8 in chunks that never end inside a word."""
    for member in members(Path(piece.path)):
        yield from _read_member(piece, member, encoding)


def _read_member(piece: Piece, member: str | None, encoding: str) -> Iterator[bytes]:
    path = Path(piece.path)
    with open_input(path, member) as stream:
        is_json = bool(_JSON.match(stream.peek(4096)))
        if encoding != "utf-8" or is_packed(path):
            chunks = _recoded(stream, encoding) if piece.part == 0 else iter(())
        else:
            size = path.stat().st_size
            start, end = (
                _boundary(stream, size * part // piece.parts, is_json, path)
                for part in (piece.part, piece.part + 1)
            )
            stream.seek(start)
            chunks = (stream.read(min(_CHUNK, end - at)) for at in range(start, end, _CHUNK))
        for chunk in _whole(chunks, is_json, path):
            if b"\0" in chunk:
                raise InputError("not UTF-8 text: name its `encoding`, such as utf-16", path)
            if not chunk.isascii():
                chunk.decode()  # fails here, where the file is known
            yield _documents(chunk, path) if is_json else _without_markers(chunk)


def _recoded(stream: io.BufferedReader, encoding: str) -> Iterator[bytes]:
    if encoding == "utf-8":
        return iter(lambda: stream.read(_CHUNK), b"")
    text = as_text(stream, encoding)
    return iter(lambda: text.read(_CHUNK).encode(), b"")


def _boundary(stream: io.BufferedReader, offset: int, is_json: bool, path: Path) -> int:
    """The first line end from `offset` on; in an endless line, the first space."""
    if offset == 0:
        return 0
    limit = limits.DOCUMENT_BYTES if is_json else limits.LINE_BYTES
    stream.seek(offset)
    line = stream.readline(limit)
    if len(line) < limit:
        return offset + len(line)
    if is_json or not (space := re.search(rb"\s", line)):
        raise _too_long(is_json, path)
    return offset + space.end()


def _too_long(is_json: bool, path: Path) -> InputError:
    if is_json:
        return InputError(f"a line of JSON is over {limits.DOCUMENT_BYTES:,} bytes", path)
    return InputError(f"over {limits.LINE_BYTES:,} bytes follow without white space", path)


def _whole(chunks: Iterator[bytes], is_json: bool, path: Path) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        chunk = rest + chunk
        end = chunk.rfind(b"\n") + 1
        if not is_json and len(chunk) - end >= limits.LINE_BYTES:
            end = max(map(chunk.rfind, b" \t\r\n")) + 1
        rest = chunk[end:]
        if len(rest) > (limits.DOCUMENT_BYTES if is_json else limits.LINE_BYTES):
            raise _too_long(is_json, path)
        if end:
            yield chunk[:end]
    if rest:
        yield rest + b"\n"


def _without_markers(chunk: bytes) -> bytes:
    # Looking for two literals is many times faster than running the pattern over clean text.
    marked = b"<doc" in chunk or b"</doc>" in chunk or b".OF.DOCUMENT" in chunk
    return _MARKER.sub(b"", chunk) if marked else chunk


def _documents(chunk: bytes, path: Path) -> bytes:
    """The text of gensim's Wikipedia dump (`section_texts`), or of any lines with a `text`."""
    texts: list[str] = []
    for line in filter(bytes.strip, chunk.split(b"\n")):
        try:
            document = json.loads(line)
            parts = document["section_texts"] if "section_texts" in document else [document["text"]]
            texts.append("\n".join(part for part in parts if part is not None))
        except ValueError, KeyError, TypeError:
            cause = f"expected JSON with `text` or `section_texts`, found {line[:60]!r}"
            raise InputError(f"{cause} (is the file truncated?)", path) from None
    text = html.unescape("\n".join(filter(None, texts)))
    return text.replace("\0", " ").encode(errors="replace") + b"\n"
