"""The start and the end of a workflow run, as its user sees them."""

import atexit
import csv
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from affixvec.errors import InputError
from affixvec.formats.writing import DRAFTS, remove_abandoned

QUIET = "AFFIXVEC_QUIET"  # in the environment: steps leave their messages to the progress display
_SHOWN = (
    "*_scores.csv",
    "*_ablation.csv",
    "unknown_words.csv",
    "segmentation.csv",
    "lemmas.csv",
    "disguises.csv",
    "tagging.csv",
    "count_vs_*.csv",
)


@contextmanager
def plain_errors() -> Iterator[None]:
    """End the process with one line. Snakemake would bury an exception under its traceback."""
    try:
        yield
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr, flush=True)
        os._exit(1)


@cache
def hold_lock(results: Path) -> BaseFileLock:
    """Keep other runs out of `results` until this process ends, and clear what a crash left."""
    results.mkdir(parents=True, exist_ok=True)
    lock = FileLock(results / ".lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError("another run is at work in this folder", results.resolve()) from None
    remove_abandoned(results.rglob(DRAFTS))
    return lock  # the cache keeps it alive


def _logged(results: Path, since: float, label: str | tuple[str, ...]) -> list[str]:
    logs = sorted(log for log in results.glob("logs/**/*.log") if log.stat().st_mtime >= since)
    lines = (line for log in logs for line in log.read_text("utf-8", "replace").splitlines())
    return list(dict.fromkeys(line for line in lines if line.startswith(label)))


def show_errors(results: Path, since: float) -> None:
    if QUIET not in os.environ:
        print("", *_logged(results, since, "Error: "), sep="\n", file=sys.stderr)


def show_summary(results: Path, since: float) -> None:
    """Once the progress display, which has a thread of its own, has said its last."""
    if QUIET in os.environ:
        atexit.register(_summarise, results, since)
    else:
        _summarise(results, since)


def _summarise(results: Path, since: float) -> None:
    """This run's warnings, and the scores that it wrote."""
    for line in _logged(results, since, ("Note: ", "Warning: ")):
        print(line, file=sys.stderr, flush=True)
    for path in (path for pattern in _SHOWN for path in sorted(results.glob(pattern))):
        if path.stat().st_mtime >= since:
            with path.open(encoding="utf-8", newline="") as file:
                rows = [list(map(_rounded, row)) for row in csv.reader(file)]
            print(f"\n{path}\n{aligned(rows)}", flush=True)


def _rounded(cell: str) -> str:
    return f"{float(cell):.4f}" if cell[:2] in ("0.", "1.") and cell[2:].isdigit() else cell


def aligned(rows: list[list[str]]) -> str:
    """Rows of text as columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)
