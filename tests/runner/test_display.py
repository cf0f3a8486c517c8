"""What `affixvec run` prints."""

import os
import pty
import subprocess
import sys
import termios
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from project import ROOT, Project

from affixvec.runner.steps import STEPS

COMMAND = [Path(sys.executable).with_name("affixvec"), "run"]


def run(project, *arguments):
    (project.folder / "config.yaml").write_text(yaml.safe_dump(project.settings))
    done = subprocess.run(
        [*COMMAND, *arguments], cwd=project.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    return done.stdout.decode()


def test_every_step_has_plain_words():
    assert {path.stem for path in ROOT.glob("workflow/scripts/*.py")} == {*STEPS, "common"}


@pytest.mark.slow
def test_a_first_run_a_rerun_and_a_failure(tmp_path, language):
    project = Project(tmp_path, language)
    first = run(project)
    assert len(first.splitlines()) <= 60 and "because" not in first
    assert (
        first.index("Learning paradigms") < first.index("Finished") < first.index("matrix+cosmul")
    )
    assert "up to date" in run(project)

    project.settings["rules"] = {"min_pairs": 9999}
    assert "rule operators:" in run(project, "--dry-run")
    again = run(project)
    assert "because min_pairs changed from 20 to 9999:\n  selecting rules, " in again
    assert again.count("Warning: no rule survives") == 1 and "paradigms" not in again

    project.settings["analogy"] = {"min_cosine": 0.5}
    assert "rule answers:" in run(project, "--verbose")

    (tmp_path / "questions.txt").write_text("")
    failed = run(project)
    assert "Failed: Reading the questions\nError: questions.txt: the file is empty\nLog: " in failed
    assert "Failed: " in run(project)  # and not: all is up to date, with the old scores
    assert "Traceback" not in failed and "Finished" not in failed
    assert "is empty" in (tmp_path / failed.partition("Log: ")[2].strip()).read_text()


def test_a_terminal_gets_one_progress_line(tmp_path, language):
    project = Project(tmp_path, language, methods=["cosmul"])
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(project.settings))
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    process, shown = subprocess.Popen(COMMAND, cwd=tmp_path, stdout=theirs, stderr=theirs), b""
    os.close(theirs)
    with suppress(OSError):  # how Linux says that the other end has closed
        while more := os.read(ours, 4096):
            shown += more
    assert process.wait() == 0
    before = shown.decode().partition("Finished")[0]
    assert "Reading the vectors" in before and "\r3/6 " in before and before.count("\n") <= 2
