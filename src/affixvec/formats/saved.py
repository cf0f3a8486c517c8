"""Folders that we write, such as a saved model. A manifest lists their files.

It shows damage when the folder is read, and tells our files from the user's when it is replaced.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from affixvec.core.threads import in_parallel
from affixvec.errors import InputError, PathLike, examples
from affixvec.formats.writing import copy_access, is_draft, scratch_in

FORMAT = 3
OLDEST_FORMAT = 2
MANIFEST = "affixvec.json"
_FINISHED = ".snakemake_timestamp"  # Snakemake touches it when a step has written its folder
_CHECKED = 16 << 20  # bytes at the start of each file; all of a large one would slow `load` down


def _contents(folder: Path) -> Iterator[Path]:
    """All below a folder, without following links or entering drafts."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if not is_draft(path):
            yield path
            yield from () if path.is_symlink() else _contents(path)


def _checksum(file: Path) -> int:
    return zlib.crc32(np.memmap(file, mode="r")[:_CHECKED].data) if file.stat().st_size else 0


def write_manifest(folder: Path, **more: Any) -> None:
    files = {p.relative_to(folder).as_posix(): p for p in _contents(folder) if p.is_file()}
    sizes = {name: file.stat().st_size for name, file in files.items()}
    checksums = {name: _checksum(file) for name, file in files.items()}
    manifest = more | {"files": sizes, "checksums": checksums}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1))


def _manifest(folder: Path) -> tuple[int, dict[str, int], dict[str, int]]:
    try:
        manifest = json.loads((folder / MANIFEST).read_text("utf-8"))
        sizes, checksums = (dict(manifest.get(key, {})) for key in ("files", "checksums"))
        return int(manifest.get("format", 0)), sizes, checksums
    except OSError, ValueError, TypeError, AttributeError:
        cause = f"not a saved model: it has no readable {MANIFEST}"
        raise InputError(cause if folder.exists() else "no such folder", folder) from None


def check_replaceable(folder: PathLike) -> Path:
    """Refuse a folder that holds anything but what we wrote there."""
    folder = Path(folder).expanduser().resolve()
    if folder.exists() and not folder.is_dir():
        raise InputError("is a file, where a folder is to be written", folder)
    found, own = list(_contents(folder)), set()
    if (folder / MANIFEST).exists():
        own = {folder / name for name in [*_manifest(folder)[1], MANIFEST]}
    elif (folder / _FINISHED).exists():
        finished = (folder / _FINISHED).stat().st_ctime_ns
        own = {path for path in found if path.lstat().st_ctime_ns <= finished}
    own |= {parent for path in own for parent in path.parents}
    others = [
        path.relative_to(folder).as_posix()
        for path in found
        if path.is_symlink() or (path not in own and path.name not in (_FINISHED, ".DS_Store"))
    ]
    if others:
        cause = f"holds what affixvec did not write: {examples(others)}"
        raise InputError(f"{cause}. Move that away, or write elsewhere", folder)
    return folder


@contextmanager
def writing_folder(folder: PathLike, version: int = FORMAT) -> Iterator[Path]:
    """A folder to save a model in. Its files then take the place of an earlier model's.

    Any other result has the `version` 0.

    The folder itself stays, since it may be a link's target, a mount or the working directory.
    """
    folder = check_replaceable(folder)
    if not version and (folder / MANIFEST).exists() and _manifest(folder)[0]:
        raise InputError("is a saved model, which only another model replaces", folder)
    with scratch_in(folder if folder.exists() else folder.parent) as scratch:
        (draft := scratch / "new").mkdir()
        yield draft
        write_manifest(draft, format=version)
        if folder.exists():
            _exchange(check_replaceable(folder), draft, scratch, version)
        else:
            draft.rename(folder)


def _exchange(folder: Path, draft: Path, scratch: Path, version: int) -> None:
    old, new = list(_contents(folder)), list(_contents(draft))
    for path in new:
        same = folder / path.relative_to(draft)
        copy_access(same if same.exists() or path.is_dir() else folder / MANIFEST, path)
    # Until the last rename, the manifest claims both models' files and marks them as incomplete.
    names = [p.relative_to(top).as_posix() for top, ps in ((folder, old), (draft, new)) for p in ps]
    interim = scratch / MANIFEST
    interim.write_text(json.dumps({"format": version, "files": dict.fromkeys(names, -1)}))
    interim.replace(folder / MANIFEST)
    for path in old:
        if path.parent == folder and path.name not in (MANIFEST, _FINISHED):
            path.rename(scratch / f"old-{path.name}")
    for path in sorted(draft.iterdir(), key=lambda path: path.name == MANIFEST):
        path.replace(folder / path.name)


@contextmanager
def reading_folder(folder: PathLike) -> Iterator[tuple[Path, int]]:
    """A saved model's folder, checked, and its format. Faults in reading are InputErrors."""
    folder = Path(folder).expanduser()
    version, sizes, checksums = _manifest(folder)
    if not version:
        raise InputError("not a saved model, but another result", folder)
    if not OLDEST_FORMAT <= version <= FORMAT:
        remedy = "upgrade affixvec" if version > FORMAT else "fit the model again"
        raise InputError(
            f"has format {version}, and this affixvec reads {OLDEST_FORMAT} to {FORMAT}: {remedy}",
            folder,
        )
    files = {name: folder / name for name in sizes}
    if cut := [n for n, f in files.items() if not f.is_file() or f.stat().st_size != sizes[n]]:
        raise InputError(f"incomplete: missing or truncated are {examples(cut)}", folder)
    found = in_parallel(_checksum, [folder / name for name in checksums])
    if changed := [
        name for name, now in zip(checksums, found, strict=True) if now != checksums[name]
    ]:
        raise InputError(f"damaged: changed since saving are {examples(changed)}", folder)
    try:
        yield folder, version
    except (OSError, ValueError, LookupError, TypeError, EOFError) as error:
        raise InputError(f"damaged: a file cannot be read ({error})", folder) from None
