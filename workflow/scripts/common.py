"""What every step shares: its settings, plain messages, a log, and outputs that appear whole."""

import gc
import json
import os
import resource
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

sys.path.append(os.environ.get("AFFIXVEC_LIBRARY", ""))

from affixvec.errors import InputError, labelled
from affixvec.formats.writing import replacing
from affixvec.runner.console import QUIET
from affixvec.runner.downloads import locate, read_options
from affixvec.runner.outputs import finish
from affixvec.runner.provenance import write_record


@dataclass
class Job:
    input: SimpleNamespace  # a Path or a list of Paths per name
    output: SimpleNamespace  # a Path per name, moved into place when the step has succeeded
    settings: dict[str, Any]

    def read(self, reader: Callable[..., Any], name: str | None = None) -> Any:
        """Read one of the step's sources, by default its only one."""
        sources = self.settings["sources"]
        source = sources[name or next(iter(sources))]
        return reader(locate(source), **read_options(source))


def run(main: Callable[[Job], None]) -> None:
    # A step holds millions of words, and the collector would walk through them again and again.
    gc.set_threshold(1_000_000)
    snakemake = main.__globals__["snakemake"]
    inputs = {
        name: Path(paths) if isinstance(paths, str) else [Path(path) for path in paths]
        for name, paths in snakemake.input.items()
    }
    stamp = Path(snakemake.input.stamp)
    settings = json.loads(stamp.read_text())["settings"]
    log, start = Path(snakemake.log[0]), time.monotonic()

    def tell(text: str, shown: bool = True) -> None:
        logged = False
        with suppress(OSError):  # the disk may be full
            with log.open("a", encoding="utf-8") as file:
                print(text, file=file)
            logged = True
        if shown and not (logged and QUIET in os.environ):
            print(text, file=sys.stderr, flush=True)

    warnings.showwarning = lambda message, *_, **__: tell(labelled(message))
    log.unlink(missing_ok=True)
    try:
        with ExitStack() as stack:
            drafts = {
                name: stack.enter_context(replacing(path))
                for name, path in snakemake.output.items()
            }
            main(Job(SimpleNamespace(**inputs), SimpleNamespace(**drafts), settings))
            for name, path in snakemake.output.items():
                finish(drafts[name], Path(path), stamp)
            write_record(stamp, snakemake.input, snakemake.output)
    except (InputError, OSError) as error:
        place = "" if isinstance(error, InputError) else f"{snakemake.output[0]}: "
        tell(f"Error: {place}{error}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception:
        tell(traceback.format_exc())
        sys.exit(1)
    usage = resource.getrusage(resource.RUSAGE_SELF)
    peak = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    tell(f"Done in {time.monotonic() - start:.1f} s, peak memory {peak} MB", shown=False)
    gc.freeze()  # or Python walks through all objects once more as it exits
