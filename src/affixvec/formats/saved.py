"""The folder of a saved model: its format version, and a list of its files that shows damage."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from affixvec.errors import InputError, PathLike, examples
from affixvec.formats.files import replacing

FORMAT = 2
MANIFEST = "affixvec.json"


def _sizes(folder: Path) -> dict[str, int]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {file.relative_to(folder).as_posix(): file.stat().st_size for file in files}


def _manifest(folder: Path) -> tuple[int, dict[str, int]]:
    try:
        manifest = json.loads((folder / MANIFEST).read_text("utf-8"))
        return int(manifest["format"]), manifest.get("files", {})
    except (OSError, ValueError, KeyError, TypeError):
        cause = f"not a saved model: it has no readable {MANIFEST}"
        raise InputError(cause if folder.exists() else "no such folder", folder) from None


def check_replaceable(folder: PathLike) -> Path:
    """Refuse a place to save to that holds anything but an earlier model."""
    folder = Path(folder).expanduser().resolve()
    if folder.is_file():
        raise InputError("is a file; a model is saved as a folder", folder)
    own = [*_manifest(folder)[1], MANIFEST] if (folder / MANIFEST).exists() else []
    others = [
        name
        for name in _sizes(folder)
        if name not in own and not name.endswith((".snakemake_timestamp", ".DS_Store"))
    ]
    if others:
        raise InputError(f"holds files that are not a saved model's: {examples(others)}", folder)
    return folder


@contextmanager
def writing_folder(folder: PathLike) -> Iterator[Path]:
    with replacing(check_replaceable(folder)) as draft:
        draft.mkdir()
        yield draft
        manifest = {"format": FORMAT, "files": _sizes(draft)}
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=1))


def check_folder(folder: PathLike) -> Path:
    folder = Path(folder).expanduser()
    version, expected = _manifest(folder)
    if version != FORMAT:
        remedy = "upgrade affixvec" if version > FORMAT else "fit the model again"
        raise InputError(
            f"has format {version}, and this affixvec reads {FORMAT}: {remedy}", folder
        )
    found = _sizes(folder)
    if damaged := [name for name, size in expected.items() if found.get(name) != size]:
        raise InputError(f"incomplete: missing or truncated are {examples(damaged)}", folder)
    return folder
