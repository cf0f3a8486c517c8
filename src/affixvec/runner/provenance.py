"""What made a result: each finished step leaves a record, and records link up by their files."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from affixvec.formats.writing import replacing

Record = dict[str, Any]
_PURPOSES = {
    "embeddings": "Word vectors",
    "analogies": "Analogy questions",
    "counts": "Word counts",
    "similarity": "Rated word pairs",
    "treebanks": "Treebank",
    "unknown_words": "Segmented words",
}


def write_record(stamp: Path, inputs: Iterable[str], outputs: Iterable[str]) -> None:
    record = {"inputs": list(inputs), "outputs": list(outputs)}
    with replacing(stamp.with_suffix(".done")) as draft:
        draft.write_text(json.dumps(record | json.loads(stamp.read_text())))


def trace(stamps: Path, results: Iterable[Path]) -> list[Record]:
    """The records behind these results, each with the steps that it `follows`."""
    oldest_first = sorted(stamps.glob("*/*.done"), key=lambda path: path.stat().st_mtime)
    records = (json.loads(path.read_text()) for path in oldest_first)
    maker = {Path(output): record for record in records for output in record["outputs"]}
    found = {id(maker[path]): maker[path] for path in results if path in maker}
    waiting = list(found.values())
    for record in waiting:
        earlier = [maker[path] for path in map(Path, record["inputs"]) if path in maker]
        record["follows"] = {other["step"] for other in earlier}
        for other in earlier:
            if id(other) not in found:
                found[id(other)] = other
                waiting.append(other)
    return waiting


def differences(old: Any, new: Any, name: str = "") -> Iterator[tuple[str, Any, Any]]:
    """The settings that `new` has with another value than `old`, by their dotted names."""
    if isinstance(new, Mapping):
        for key, value in new.items():
            before = old.get(key) if isinstance(old, Mapping) else None
            yield from differences(before, value, f"{name}.{key}" if name else key)
    elif old != new:
        yield name, old, new


def changes(stamp: Path) -> Iterator[str]:
    """Why a step that has run before is stale, apart from earlier steps."""
    if not (done := stamp.with_suffix(".done")).exists():
        return
    old, new = (json.loads(path.read_text()) for path in (done, stamp))
    for name, before, now in differences(old["settings"], new["settings"]):
        name = re.sub(r"^(sources|all\.rules|all\.analogy|all)\.", "", name)
        brief = len(f"{before}{now}") < 80
        yield f"{name} changed" + f" from {before} to {now}" * brief
    yield from (
        f"{name} changed"
        for name, *_ in differences(old["files"], new["files"])
        if name in old["files"]
    )
    if old["code"] != new["code"]:
        yield "the code changed"


def inputs_of(records: list[Record]) -> list[tuple[str, str, str]]:
    """Each file that was read: what for, where it is, and its pinned hash or its SHA-256."""
    found = {}
    for record in records:
        sources = record["settings"].get("sources", {})
        for name, source in sources.items():
            if not source.get("path"):
                origin = next(source[kind] for kind in ("url", "conda", "pypi") if source.get(kind))
                place = f"{source['member']} in {origin}" if source.get("member") else str(origin)
                found[place] = _purpose(name), str(source["hash"])
        for file in record["files"].keys() - found.keys():
            owners = (
                n
                for n, s in sources.items()
                if s.get("path") and Path(file).is_relative_to(Path(s["path"]).expanduser())
            )
            with Path(file).open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
            found[file] = _purpose(next(owners, next(iter(sources), "corpus"))), f"sha256:{digest}"
    return sorted((purpose, place, digest) for place, (purpose, digest) in found.items())


def _purpose(source: str) -> str:
    kind, _, name = source.partition(".")
    return f"{_PURPOSES.get(kind, kind.capitalize())} ({name})".removesuffix(" ()")
