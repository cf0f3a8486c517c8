"""The settings: config.yaml's defaults under the user's own, checked against the schema."""

import difflib
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from affixvec.errors import InputError

_PACKAGE = Path(__file__).parent
# The wheel carries the workflow inside the package; a checkout has it at its top.
PIPELINE = _PACKAGE / "pipeline" if (_PACKAGE / "pipeline").is_dir() else _PACKAGE.parents[1]

Settings = dict[str, Any]


def _read(path: Path) -> Settings:
    return yaml.load(path.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def resolve(given: Mapping[str, Any], pipeline: Path = PIPELINE) -> Settings:
    """Complete and checked settings. A fault is an InputError that names the key."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    schema = _read(pipeline / "workflow/schemas/config.yaml")
    settings = _merged(_read(pipeline / "config.yaml"), given, schema)
    if error := best_match(Draft202012Validator(schema).iter_errors(settings)):
        raise InputError(f"setting {'.'.join(map(str, error.absolute_path))}: {error.message}")
    return settings


def _merged(default: Any, given: Any, schema: Settings, key: str = "") -> Any:
    """`given` over `default`, read as the schema says that the user means it."""
    kinds = schema.get("type", [])
    known = schema.get("properties", {})
    if "path" in known and isinstance(given, str):  # `counts: FILE` for `counts: {path: FILE}`
        return _merged(default, {"path": given}, schema, key)
    if "array" in kinds and "string" not in kinds and not isinstance(given, Mapping | None):
        items = given if isinstance(given, list) else [given]
        return [_merged(None, item, schema["items"], key) for item in items]
    if "object" in kinds and isinstance(given, Mapping | None):
        given = dict(given or {})
        merged = dict(default or {})
        if given.keys() & {"url", "conda", "pypi", "train"} - merged.keys() or given.get("path"):
            # Another source replaces the default one, along with how to read it.
            merged = {k: v for k, v in merged.items() if k not in _SOURCE_KEYS}
        for name, value in (merged | given).items():
            inner = known.get(name, schema.get("additionalProperties"))
            if not inner:
                close = difflib.get_close_matches(str(name), known, 1)
                hint = f"did you mean {key}{close[0]}?" if close else f"known: {', '.join(known)}"
                raise InputError(f"unknown setting {key}{name} ({hint})")
            merged[name] = _merged(merged.get(name), value, inner, f"{key}{name}.")
        return merged
    return _scalar(given, kinds, key)


_SOURCE_KEYS = ("path", "url", "conda", "pypi", "hash", "member", "train")


def _scalar(value: Any, kinds: str | list[str], key: str) -> Any:
    """YAML takes 1e-4 for text, and Snakemake's --config does so with every nested value."""
    if isinstance(value, str) and "boolean" in kinds:
        return {"true": True, "false": False}.get(value.lower(), value)
    if isinstance(value, bool | None) or not ("number" in kinds or "integer" in kinds):
        return value
    try:
        number = float(value)
    except (TypeError, ValueError):
        return value
    if not math.isfinite(number):
        raise InputError(f"setting {key.rstrip('.')}: {value} is not a finite number")
    return int(number) if number.is_integer() else number
