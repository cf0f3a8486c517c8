"""The settings: config.yaml's defaults under the user's own, checked against the schema."""

import difflib
import math
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from affixvec.analogy.methods import METHODS
from affixvec.errors import InputError, without_secrets

_PACKAGE = Path(__file__).parent
# The wheel carries the workflow inside the package; a checkout has it at its top.
PIPELINE = _PACKAGE / "pipeline" if (_PACKAGE / "pipeline").is_dir() else _PACKAGE.parents[1]

Settings = dict[str, Any]
_SOURCES = ("path", "url", "conda", "pypi", "train")


def _read(path: Path) -> Settings:
    return yaml.load(path.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def resolve(*layers: Mapping[str, Any], pipeline: Path = PIPELINE) -> Settings:
    """Complete and checked settings, each layer over those before it. An error names its key."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    schema = _read(pipeline / "workflow/schemas/config.yaml")
    schema["properties"]["methods"] = schema["properties"]["methods"] | {
        "items": {"enum": [*METHODS]}
    }
    settings = _read(pipeline / "config.yaml")
    for layer in layers or [{}]:
        settings = _merged(settings, layer, schema)
    if error := best_match(Draft202012Validator(schema).iter_errors(settings)):
        raise InputError(f"setting {'.'.join(map(str, error.absolute_path))}: {error.message}")
    return settings | {"results": os.path.normpath(Path(settings["results"]).expanduser())}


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
        if "path" in known:
            merged = _without_replaced(merged, given, key)
        for name, value in (merged | given).items():
            inner = known.get(name, schema.get("additionalProperties"))
            if not inner:
                close = difflib.get_close_matches(str(name), known, 1)
                hint = f"did you mean {key}{close[0]}?" if close else f"known: {', '.join(known)}"
                raise InputError(f"unknown setting {key}{name} ({hint})")
            merged[name] = _merged(merged.get(name), value, inner, f"{key}{name}.")
        return merged
    return _scalar(given, kinds, key)


def _without_replaced(old: Settings, new: Settings, key: str) -> Settings:
    """A new source replaces the old one, along with its hash and its member."""
    was, now = ([kind for kind in _SOURCES if source.get(kind)] for source in (old, new))
    if len(now) > 1 and now[0] != "path":
        raise InputError(f"setting {key.rstrip('.')}: give only one of {' and '.join(now)}")
    if not (was and now):
        return old
    if was[0] != now[0]:
        return {k: v for k, v in old.items() if k not in (*_SOURCES, "hash", "member")}
    # A mirror has the same file under the same name. For another file, the hash is wrong.
    names = [re.sub(r"[^ ']*/", "", without_secrets(str(source[now[0]]))) for source in (old, new)]
    return {k: v for k, v in old.items() if k != "hash" or names[0] == names[1]}


def _scalar(value: Any, kinds: str | list[str], key: str) -> Any:
    """YAML takes 1e-4 for text, and Snakemake's --config does so with every nested value."""
    if isinstance(value, str) and "boolean" in kinds:
        return {"true": True, "false": False}.get(value.lower(), value)
    if value in ("null", "~") and "null" in kinds:
        return None
    if isinstance(value, bool | None) or not ("number" in kinds or "integer" in kinds):
        return value
    try:
        number = float(value)
    except TypeError, ValueError:
        return value
    if not math.isfinite(number):
        raise InputError(f"setting {key.rstrip('.')}: {value} is not a finite number")
    return int(number) if number.is_integer() else number
