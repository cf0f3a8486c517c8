"""Stamps: all that a step's result depends on, apart from the results of other steps.

A stamp is a small JSON file with the step's settings, a hash of the code that it imports, and the
size and times of the user's files that it reads. It is an input of the step, rewritten only when
it differs, so file times alone tell what is stale.
"""

import hashlib
import json
import re
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from affixvec.formats.files import replacing

_PACKAGE = Path(__file__).parent
_IMPORT = re.compile(r"^ *from affixvec([\w.]*) import (\([^)]*\)|.*)", re.M)


@cache
def _imports(file: Path) -> list[Path]:
    found = []
    for module, names in _IMPORT.findall(file.read_text("utf-8")):
        base = _PACKAGE.joinpath(*module.split("."))
        found += (
            [base / f"{name}.py" for name in re.findall(r"\w+", names)]
            if base.is_dir()
            else [base.with_suffix(".py")]
        )
    return [path for path in found if path.is_file()]


@cache
def code_hash(script: Path) -> str:
    """Of a script and of every library module that it imports, however indirectly."""
    files = [script]
    for file in files:
        files += [path for path in dict.fromkeys(_imports(file)) if path not in files]
    files += filter(Path.exists, [file.with_suffix(".html") for file in files])  # templates
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def write_stamp(
    path: Path, script: Path, settings: dict[str, Any], files: Iterable[Path], dry_run: bool
) -> Path:
    """Bring the stamp at `path` up to date. A dry run gets a stand-in and changes nothing."""
    stats = {str(file): file.stat() for file in files}
    # ctime shows a replacement even when the new file was given the old one's size and mtime.
    signs = {name: [s.st_size, s.st_mtime_ns, s.st_ctime_ns] for name, s in stats.items()}
    text = json.dumps(
        {"step": script.stem, "settings": settings, "code": code_hash(script), "files": signs},
        sort_keys=True,
    )
    if path.exists() and path.read_text() == text:
        return path
    if dry_run:
        path = Path(_scratch().name, *path.parts[-2:])
    with replacing(path) as draft:
        draft.write_text(text)
    return path


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()
