"""Nested tuples of arrays as a folder of .npy files, each named by the fields that lead to it."""

from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np


def _fields(kind: type) -> dict[str, type]:
    return get_type_hints(kind) if is_dataclass(kind) or hasattr(kind, "_fields") else {}


def save_arrays(value: Any, path: Path) -> None:
    if not (fields := _fields(type(value))):
        np.save(f"{path}.npy", value)
    for name in fields:
        save_arrays(getattr(value, name), Path(f"{path}.{name}"))


def load_arrays[T](kind: type[T], path: Path) -> T:
    """The arrays are mapped into memory, not read."""
    if fields := _fields(kind):
        return kind(*(load_arrays(own, Path(f"{path}.{name}")) for name, own in fields.items()))
    array: Any = np.asarray(np.load(f"{path}.npy", mmap_mode="r"))
    return array if array.ndim else array.item()
