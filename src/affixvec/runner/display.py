"""What `affixvec run` shows in place of Snakemake's log: progress, what was stale, what failed."""

import os
import sys
import time
from collections.abc import Iterator
from logging import ERROR, INFO, WARNING, LogRecord
from pathlib import Path
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from affixvec.runner.console import QUIET
from affixvec.runner.provenance import changes
from affixvec.runner.steps import STEPS

_TAIL = 25  # lines of a failed step's log


class LogHandler(LogHandlerBase):
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self.running: dict[int, str] = {}
        self.started: list[str] = []
        self.stale: list[str] = []
        self.held: list[str] = []  # Snakemake's own words, which matter only if no run follows
        self.errors: list[str] = []
        self.failed: list[Any] = []
        self.bar: Any = None
        self.start = time.monotonic()
        if self.writes_to_stream:
            os.environ.update({QUIET: "1", "TQDM_DISABLE": "1"})

    @property
    def writes_to_stream(self) -> bool:
        """A dry run is there to show Snakemake's plan, so it keeps Snakemake's own output."""
        return not self.common_settings.dryrun

    def emit(self, record: LogRecord) -> None:
        if not self.writes_to_stream:
            return
        event, fields, text = getattr(record, "event", None), vars(record), record.getMessage()
        if event == LogEvent.RUN_INFO and "stats" in fields:
            self._begin(fields["stats"]["total"])
        elif event == LogEvent.JOB_INFO:
            self._start_job(fields)
        elif event == LogEvent.JOB_FINISHED and self.running.pop(fields["job_id"], None):
            self._show(done=1)
        elif event == LogEvent.JOB_ERROR:
            self.failed.append(record)
        elif record.levelno >= ERROR:
            self.errors.append(text)
        elif record.levelno == WARNING:
            self._say(text)
        elif text.startswith("Nothing to be done"):
            self.held = ["Everything is up to date."]
        elif record.levelno == INFO and not event and self.bar is None:
            self.held.append(text)

    def _begin(self, jobs: int) -> None:
        from tqdm import tqdm

        self.held.clear()
        layout = "{n}/{total} {bar:20} {elapsed} {desc}"
        hidden = not sys.stderr.isatty() or bool(self.common_settings.quiet)
        self.bar = tqdm(total=jobs, disable=hidden, bar_format=layout, leave=False)

    def _start_job(self, job: dict[str, Any]) -> None:
        if not (step := STEPS.get(job["rule_name"])):
            return self._show(done=1)  # a rule that only names targets
        self.running[job["jobid"]] = step
        stamps = [Path(name) for name in job["input"] if name.endswith("stamp.json")]
        self.stale += [change for stamp in stamps for change in changes(stamp)]
        if step not in self.started:
            self.started.append(step)
            if not (sys.stderr.isatty() or self.common_settings.quiet):
                self._say(f"{time.monotonic() - self.start:5.0f} s  {step}")
        return self._show()

    def _show(self, done: int = 0) -> None:
        if self.bar is not None and not self.bar.disable:
            self.bar.update(done)
            self.bar.set_description_str(", ".join(dict.fromkeys(self.running.values())))

    def _say(self, text: str) -> None:
        (print if self.bar is None else self.bar.write)(text, file=sys.stderr)

    def _last_words(self) -> Iterator[str]:
        if any("SIGINT" in text or "exit status 130" in text for text in self.errors):
            yield "Interrupted. Run the same command again to go on."
            return
        causes = [list(_cause(job)) for job in {job.jobid: job for job in self.failed}.values()]
        # A job that was killed has no cause in its log, and Snakemake knows more.
        if not causes or min(map(len, causes)) < 3:
            yield from self.errors or self.held
        for cause in causes:
            yield from cause
        if self.started and not (self.errors or self.running):
            if self.stale:
                yield f"Ran again, because {'; '.join(dict.fromkeys(self.stale))}:"
                yield f"  {', '.join(self.started).lower()}"
            yield f"Finished in {time.monotonic() - self.start:.0f} s"

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
        for line in self._last_words():
            print(line, file=sys.stderr)
        self.held, self.errors, self.failed, self.started = [], [], [], []  # logging closes twice
        super().close()


def _cause(job: Any) -> Iterator[str]:
    yield f"\nFailed: {STEPS.get(job.rule_name, job.rule_name)}"
    logs = [Path(name) for name in job.log]
    for log in filter(Path.is_file, logs):
        yield from log.read_text("utf-8", "replace").splitlines()[-_TAIL:]
    yield f"Log: {', '.join(map(str, logs))}"
