"""Opening input through compression and archives."""

import bz2
import gzip
import io
import json
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any, Literal, NamedTuple

from affixvec.errors import InputError, PathLike, examples


@contextmanager
def _open_zstd(file: Any, mode: Literal["rb", "wb"] = "rb") -> Iterator[Any]:
    try:
        from compression import zstd  # here, since many a Python is built without it
    except ImportError:
        raise OSError("this Python was built without zstd") from None
    # As the zstd program does, write a checksum; and read what its option --long wrote.
    writing: dict[int, int] = {zstd.CompressionParameter.checksum_flag: 1}
    reading: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
    try:
        with zstd.open(file, mode, options=reading if mode == "rb" else writing) as stream:
            yield stream
    except zstd.ZstdError as error:
        raise EOFError(error) from None


class Compression(NamedTuple):
    magic: bytes  # a pattern for the file's first bytes
    open: Callable[..., Any]


COMPRESSIONS = {
    ".gz": Compression(rb"\x1f\x8b", gzip.open),
    ".bz2": Compression(rb"BZh\d(1AY&SY|\x17rE8P)", bz2.open),
    ".xz": Compression(rb"\xfd7zXZ\x00", lzma.open),
    # pzstd starts with a skippable frame.
    ".zst": Compression(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", _open_zstd),
}
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
_NOT_DATA = re.compile(
    r"(^|/)(\.[^./]|__MACOSX|(readme|licen[cs]e)(\.\w+)?$|meta(data)?\.json)", re.I
)


def is_data(name: str) -> bool:
    """False for the notes and hidden files that come along in archives and folders."""
    return not _NOT_DATA.search(name)


def data_files(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """The data files below a folder, through symbolic links too, except those that lead back up."""
    above |= {folder.resolve()}
    for path in sorted(folder.iterdir()):
        if not path.is_dir():
            yield from [path] if is_data(path.name) else []
        elif is_data(f"{path.name}/") and path.resolve() not in above:
            yield from data_files(path, above)


def distinct_files(files: Iterable[Path]) -> list[Path]:
    """Sorted, and each once, however many links lead to it."""
    return sorted({file.resolve(): file for file in sorted(files, reverse=True)}.values())


def _unpacker(head: bytes) -> Callable[..., Any] | None:
    return next((kind.open for kind in COMPRESSIONS.values() if re.match(kind.magic, head)), None)


def _is_zip(head: bytes) -> bool:
    return head.startswith(b"PK\x03\x04")


def _is_tar(head: bytes) -> bool:
    return head[257:265] in (b"ustar\x0000", b"ustar  \x00")


def is_packed(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(512)
    return bool(_unpacker(head)) or _is_zip(head) or _is_tar(head)


@contextmanager
def open_input(path: PathLike, member: str | None = None) -> Iterator[io.BufferedReader]:
    """The bytes of a file, unpacked as its content (not its name) asks. Faults are InputErrors."""
    try:
        with ExitStack() as stack:
            stream: Any = stack.enter_context(Path(path).expanduser().open("rb", buffering=1 << 20))
            for _ in range(3):  # at the deepest, a compressed file in a compressed archive
                if (inner := _unpack(stream, stack, path, member)) is None:
                    break
                stream = stack.enter_context(io.BufferedReader(inner, 1 << 20))
            yield stream
    except _DAMAGE as error:
        raise InputError(f"the packed file is truncated or damaged ({error})", path) from None
    except UnicodeError as error:
        raise not_text(error, path) from None
    except FileNotFoundError, NotADirectoryError:
        raise InputError("no such file", path) from None
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror or error})", path) from None


def _unpack(stream: Any, stack: ExitStack, path: PathLike, member: str | None) -> Any:
    head = stream.peek(512)
    if opener := _unpacker(head):
        return stack.enter_context(opener(stream))
    if _is_zip(head):
        zipped = stack.enter_context(zipfile.ZipFile(stream))
        names = [info.filename for info in zipped.infolist() if not info.is_dir()]
        return zipped.open(_choose(names, member, path))
    if _is_tar(head):
        tar = stack.enter_context(tarfile.open(fileobj=stream, mode="r:"))  # noqa: SIM115
        return tar.extractfile(_choose([info.name for info in tar if info.isfile()], member, path))
    return None


def members(path: Path) -> list[str | None]:
    """The data files in an archive; for any other file, just None."""
    try:
        with open_input(path):
            return [None]
    except _SeveralFiles as error:
        return list(error.names)


class _SeveralFiles(InputError):
    names: list[str]


def _choose(names: list[str], member: str | None, path: PathLike) -> str:
    names = [name for name in names if member or is_data(name)]
    fitting = [name for name in names if member in (None, name, PurePosixPath(name).name)]
    if member in names:
        return member
    if len(fitting) != 1:
        cause = f"the archive holds {examples(names, 20) or 'no data'}: name one file as `member`"
        error = _SeveralFiles(cause, path)
        error.names = sorted(fitting)
        raise error
    return fitting[0]


def not_text(error: UnicodeError, path: PathLike, line: int | None = None) -> InputError:
    name = getattr(error, "encoding", "the expected").upper()
    cause = f"not {name} text: name its `encoding`, such as latin-1 or utf-16"
    return InputError(cause, path, line)


def as_text(stream: IO[bytes], encoding: str) -> io.TextIOWrapper:
    try:
        return io.TextIOWrapper(stream, encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}") from None


def read_stream(stream: IO[bytes], encoding: str) -> list[str]:
    """Every line of standard input, so that the output has a line for each."""
    try:
        return [line.strip(" \t\n\ufeff") for line in as_text(stream, encoding)]
    except UnicodeError as error:
        raise not_text(error, "standard input") from None


class _Recoded(io.RawIOBase):
    def __init__(self, text: io.TextIOWrapper) -> None:
        self.text = text

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.text.read(max(len(buffer) // 4, 1)).encode()  # at most 4 bytes a letter
        buffer[: len(data)] = data
        return len(data)


def as_utf8(stream: IO[bytes], encoding: str) -> io.BufferedReader:
    """The same text in UTF-8, recoded as it is read."""
    return io.BufferedReader(_Recoded(as_text(stream, encoding)), 1 << 20)


def spacy_vocabularies(folder: Path) -> list[Path]:
    found = (file for depth in ("", "*/", "*/*/") for file in folder.glob(f"{depth}key2row"))
    return sorted({file.parent for file in found})


def is_floret(folder: Path) -> bool:
    """Such a table has no words of its own, but makes a vector for any."""
    settings = (vocabulary / "vectors.cfg" for vocabulary in spacy_vocabularies(folder))
    return any(json.loads(f.read_bytes()).get("mode") == "floret" for f in settings if f.exists())
