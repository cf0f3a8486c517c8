"""Time each feature beside its peer, with peak memory, and print a Markdown table.

python benchmarks/run.py DATA_FOLDER WORK_FOLDER [PART_OF_A_ROW'S_NAME ...]
"""

import multiprocessing
import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import count_models
import models
import rows
import scale
from inputs import Inputs

ROWS = models.ROWS | rows.ROWS | count_models.ROWS | scale.ROWS
_ROUNDS, _PATIENCE = 5, 15  # no further round starts after so many seconds


def measure(name: str, given: Inputs, size: int, peer: bool) -> tuple[float, int]:
    """Seconds, and the peak megabytes of this process or its largest child."""
    warnings.simplefilter("ignore")
    work = ROWS[name][0](given, size, peer)
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak of the set-up (Linux)
    start = time.perf_counter()
    result = work()
    seconds = (time.perf_counter() - start) * (result if isinstance(result, rows.Scale) else 1)
    own = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    return seconds, max(own, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss) >> 10


def line(name: str, given: Inputs, size: int) -> list[str]:
    """The two sides take turns, each time in a new process."""
    peer, start = ROWS[name][2], time.monotonic()
    sides: list[list[tuple[float, int]]] = [[] for _ in range(1 + bool(peer))]
    while len(sides[0]) < _ROUNDS and time.monotonic() - start < _PATIENCE:
        for theirs, found in enumerate(sides):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                found.append(pool.submit(measure, name, given, size, bool(theirs)).result())
    ours, *theirs = (
        [f"{median(s for s, _ in side):.3g}", f"{max(m for _, m in side):,}"] for side in sides
    )
    cells = [name, f"{size:,}", *ours, peer]
    if not peer:
        return [*cells, "", "", ""]
    ratios = sorted(b[0] / a[0] for a, b in zip(*sides, strict=True))
    spread = f" ({ratios[0]:.3g}–{ratios[-1]:.3g})" * (len(ratios) > 1)
    return [*cells, *theirs[0], f"{median(ratios):.3g}{spread}"]


def main(data: str, folder: str, *wanted: str) -> None:
    (given := Inputs(Path(data).resolve(), Path(folder).resolve())).prepare()
    print("| Work | Size | Seconds | MB | Peer | Seconds | MB | Peer ÷ ours |\n" + "|---" * 8 + "|")
    for name, (_, sizes, _) in ROWS.items():
        for size in sizes if not wanted or any(part in name for part in wanted) else ():
            print(f"| {' | '.join(line(name, given, size))} |", flush=True)
    for code in ("en", "ru", "fi"):
        size = sum(file.stat().st_size for file in given.model_of(code).rglob("*.*"))
        table = (given.model_of(code) / "vectors/table.npy").stat().st_size
        print(f"Saved model, {code}: {size >> 20:,} MB, {size / table:.2f} times its vectors")


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[2:] else sys.exit(__doc__)
