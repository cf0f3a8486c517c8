"""Guard what stands where a step is to write. Snakemake deletes outputs before their job runs."""

import json
import stat
from collections.abc import Iterable
from pathlib import Path

from affixvec.errors import InputError
from affixvec.formats.saved import MANIFEST, check_replaceable, write_manifest

_MODES = "modes.json"  # beside a step's stamp


def check_outputs(outputs: Iterable[Path]) -> None:
    """Refuse to run where that would delete something that no step wrote."""
    for path in outputs:
        if path.is_symlink() or (path.exists() and not (path.is_file() or path.is_dir())):
            raise InputError("is a link or a device, which a run would replace: move it away", path)
        if path.is_dir():
            check_replaceable(path)


def remember_permissions(outputs: Iterable[Path], stamp: Path) -> None:
    found = (path for output in outputs for path in [output, *output.rglob("*")] if path.exists())
    if modes := {str(path): stat.S_IMODE(path.stat().st_mode) for path in found}:
        stamp.with_name(_MODES).write_text(json.dumps(modes))


def finish(draft: Path, output: Path, stamp: Path) -> None:
    """List a folder's files as ours, and give the output the permissions that it had before."""
    if draft.is_dir() and not (draft / MANIFEST).exists():
        write_manifest(draft)
    if stamp.with_name(_MODES).exists():
        modes = json.loads(stamp.with_name(_MODES).read_text())
        for path in [*draft.rglob("*"), draft]:
            if mode := modes.get(str(output / path.relative_to(draft))):
                path.chmod(mode)
