"""Write output all at once: a reader sees the old result or the new one, never a part."""

import os
import platform
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from affixvec.errors import PathLike

DRAFTS = ".partial-affixvec-*"
_OWNER = ".affixvec-draft"  # in a draft's folder; it names the host that writes there


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A private folder for drafts. If this process is killed, the next one here removes it."""
    folder.mkdir(parents=True, exist_ok=True)
    remove_abandoned(folder.glob(DRAFTS), platform.node())
    with (
        tempfile.TemporaryDirectory(prefix=DRAFTS[:-1], dir=folder) as scratch,
        FileLock(Path(scratch, f"{_OWNER}.lock")),
    ):
        Path(scratch, _OWNER).write_text(platform.node(), "utf-8")
        yield Path(scratch)


def is_draft(folder: Path) -> bool:
    return folder.match(DRAFTS) and not folder.is_symlink() and (folder / _OWNER).is_file()


def remove_abandoned(folders: Iterable[Path], host: str | None = None) -> None:
    """Remove the drafts whose writers have died. Locks may not reach beyond one `host`."""
    for folder in list(folders):
        with suppress(OSError):  # its writer holds the lock, or it is another user's
            if is_draft(folder) and host in (None, (folder / _OWNER).read_text("utf-8")):
                with FileLock(folder / f"{_OWNER}.lock", timeout=0):
                    shutil.rmtree(folder)


def copy_access(old: Path, new: Path) -> None:
    """Give `new` the owner, group and permissions of `old`, where that exists."""
    if old.exists():
        before = old.stat()
        for owner in (-1, before.st_uid):
            with suppress(PermissionError, AttributeError):  # Windows has no chown
                os.chown(new, owner, before.st_gid)
        group = 0 if new.stat().st_gid == before.st_gid else stat.S_IRWXG
        new.chmod(stat.S_IMODE(before.st_mode) & ~group)


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """A path to write a file or a new folder to, renamed to `path` only once that succeeded.

    A symbolic link stays and its target is replaced. A pipe or a device is written to directly.
    """
    path = Path(path).expanduser()
    if path.exists() and not (path.is_file() or path.is_dir()):
        yield path
        return
    target = path.resolve()
    with scratch_in(target.parent) as scratch:
        draft = scratch / path.name
        yield draft
        copy_access(target, draft)
        draft.replace(target)
