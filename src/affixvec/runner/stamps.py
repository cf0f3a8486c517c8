"""Stamps: all that a step's result depends on, apart from the results of other steps.

A stamp is a small JSON file with the step's settings, a hash of the code that it imports, and the
size and times of the user's files that it reads. It is an input of the step, rewritten only when
it differs, so file times alone tell what is stale.
"""

import ast
import hashlib
import json
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from affixvec.formats.writing import replacing

_PACKAGE = Path(__file__).parents[1]
_DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


def _module(path: Path) -> Path | None:
    return next(filter(Path.is_file, [path / "__init__.py", path.with_suffix(".py")]), None)


def _imported(node: ast.Import | ast.ImportFrom, file: Path) -> Iterator[Path | None]:
    """The library's modules that a statement names, and the steps' common.py."""
    if isinstance(node, ast.ImportFrom) and node.level:
        base = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
        yield from (_module(base / alias.name) or _module(base) for alias in node.names)
        return
    start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    for top, *rest in ((start + alias.name).split(".") for alias in node.names):
        if top in (_PACKAGE.name, "common"):
            path = (file.with_name(top) if top == "common" else _PACKAGE).joinpath(*rest)
            yield _module(path) or _module(path.parent)


@cache
def _parsed(file: Path) -> tuple[bytes, list[Path]]:
    """What a module does, without its comments and docstrings; and the modules that it imports."""
    tree = ast.parse(file.read_bytes())
    imports: list[Path] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports += filter(None, _imported(node, file))
        elif isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False) is not None:
            del node.body[0]
    data = filter(Path.exists, map(file.with_suffix, (".html", ".css", ".js", ".json")))
    return b"".join([ast.dump(tree).encode(), *map(Path.read_bytes, data)]), imports


@cache
def code_hash(script: Path) -> str:
    """Of a script and of every module of ours that it imports, however indirectly."""
    files = [script]
    for file in files:
        files += [path for path in dict.fromkeys(_parsed(file)[1]) if path not in files]
    return hashlib.sha256(b"".join(_parsed(file)[0] for file in files)).hexdigest()[:16]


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
