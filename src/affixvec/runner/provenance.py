"""What made a result: each finished step leaves a record, and records link up by their files."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from affixvec.formats.writing import replacing

Record = dict[str, Any]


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


def input_hashes(records: list[Record]) -> dict[str, str]:
    """The pinned hash of each download, and the SHA-256 of each of the user's files."""
    hashes = {}
    for record in records:
        for name, source in record["settings"].get("sources", {}).items():
            if not source.get("path"):
                hashes[name] = str(source["hash"])
    for name in sorted({name for record in records for name in record["files"]}):
        with Path(name).open("rb") as file:
            hashes[name] = f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}"
    return hashes
