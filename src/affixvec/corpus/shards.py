"""Divide a corpus into jobs. Looks only at names and sizes, so it is quick enough for planning."""

import glob
import hashlib
import math
from pathlib import Path

from affixvec.errors import InputError, PathLike
from affixvec.formats.corpus import Piece
from affixvec.formats.files import data_files, distinct_files, is_packed

_PACKED_WEIGHT = 4  # about the text in a byte of a compressed file


def corpus_files(pattern: PathLike) -> list[Path]:
    """The files of a corpus given as a file, a folder or a glob."""
    path = Path(pattern).expanduser()
    roots = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    files = distinct_files(
        f for root in roots for f in (data_files(root) if root.is_dir() else [root])
    )
    if not files:
        raise InputError("no such file, or a folder or pattern without files", pattern)
    return files


def plan_shards(files: list[Path], shard_bytes: float) -> dict[str, list[Piece]]:
    """Shards by name, of about `shard_bytes` of text each.

    Large files are cut. Small ones are grouped by the bits of their names' hashes, halving each
    group until it fits, so a new file disturbs only the group that it falls into.
    """
    shards: dict[str, list[Piece]] = {}
    small = []
    for file in files:
        name = hashlib.sha256(bytes(file)).hexdigest()[:16]
        packed, size = is_packed(file), file.stat().st_size
        if not packed and (parts := math.ceil(size / shard_bytes)) > 1:
            shards |= {f"{name}-{i}": [Piece(str(file), i, parts)] for i in range(parts)}
        else:
            small.append((f"{int(name, 16):064b}", size * (_PACKED_WEIGHT if packed else 1), file))
    groups = [("", small)] if small else []
    while groups:
        bits, group = groups.pop()
        if len(group) == 1 or sum(size for _, size, _ in group) <= shard_bytes:
            shards[f"g{bits}"] = [Piece(str(file)) for _, _, file in group]
            continue
        for half in (bits + "0", bits + "1"):
            if members := [member for member in group if member[0].startswith(half)]:
                groups.append((half, members))
    return dict(sorted(shards.items()))
