"""Time each feature beside its peer, with peak memory, and print a Markdown table.

python benchmarks/run.py WORK_FOLDER [PART_OF_A_ROW'S_NAME ...]
"""

import multiprocessing
import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import count_models
import rows
import scale
from inputs import Inputs

ROWS = rows.ROWS | count_models.ROWS | scale.ROWS


def measure(name: str, folder: Path, size: int, peer: bool) -> tuple[float, int]:
    """Seconds, and the peak megabytes of this process or its largest child."""
    warnings.simplefilter("ignore")
    work = ROWS[name][0](Inputs(folder), size, peer)
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak of the set-up (Linux)
    start = time.perf_counter()
    result = work()
    seconds = (time.perf_counter() - start) * (result if isinstance(result, rows.Scale) else 1)
    own = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    return seconds, max(own, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss) >> 10


def in_new_processes(*arguments: object) -> tuple[float, int]:
    """The median of five measurements; of three or one where they take long."""
    found: list[tuple[float, int]] = []
    start = time.monotonic()
    while len(found) % 2 == 0 or (len(found) < 5 and time.monotonic() - start < 15):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            found.append(pool.submit(measure, *arguments).result())
    return sorted(found)[len(found) // 2]


def main(folder: str, *wanted: str) -> None:
    Inputs(work := Path(folder).resolve()).prepare()
    print("| Work | Size | Seconds | MB | Peer | Seconds | MB | Peer ÷ ours |\n" + "|---" * 8 + "|")
    for name, (_, sizes, peer) in ROWS.items():
        for size in sizes if not wanted or any(part in name for part in wanted) else ():
            seconds, memory = in_new_processes(name, work, size, False)
            cells = [name, f"{size:,}", f"{seconds:.3g}", f"{memory:,}", peer, "", "", ""]
            if peer:
                theirs, memory = in_new_processes(name, work, size, True)
                cells[-3:] = f"{theirs:.3g}", f"{memory:,}", f"{theirs / seconds:.3g}"
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
