"""Crashes, a full disk and a second run."""

import os
import resource
import signal
import time

import pytest
from project import Project

# In the project's copy of the library: hang once a step's output is written but not yet in place.
PAUSE = """
        yield draft
        if (pause := Path("pause")).exists() and path.name == pause.read_text():
            Path("paused").touch()
            __import__("time").sleep(600)
"""
OUTPUTS = [
    "vectors",
    "pairs.parquet",
    "operators.npy",
    "msr_answers.parquet",
    "msr_scores.csv",
]


@pytest.mark.slow
def test_a_run_resumes_after_kills_and_a_full_disk_and_refuses_a_rival(tmp_path, language):
    settings = {"methods": ["cosmul", "matrix+cosmul"]}
    clean = Project(tmp_path / "clean", language, **settings)
    clean.run()
    project = Project(tmp_path / "killed", language, **settings)
    module = project.own_library() / "formats/writing.py"
    module.write_text(module.read_text().replace("\n        yield draft\n", PAUSE))

    # A limit on file size makes writes fail as they do on a full disk.
    project.run(
        fails=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000,) * 2)
    )
    assert "Error: results/cache/embeddings/toy/vectors: " in project.output

    paused = project.folder / "paused"
    for output in OUTPUTS:
        (project.folder / "pause").write_text(output)
        process = project.start(start_new_session=True)
        while not paused.exists():
            assert process.poll() is None, process.stdout.read()
            time.sleep(0.05)
        if output == "operators.npy":
            project.run(fails=True)
            assert "another run is at work" in project.output and process.poll() is None
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        paused.unlink()
    (project.folder / "pause").unlink()
    project.run()
    assert project.read("msr_answers.csv") == clean.read("msr_answers.csv")
    assert project.read("msr_scores.csv") == clean.read("msr_scores.csv")
    # A kill may catch another step before it has marked its new, empty folder as a draft.
    assert not [p for p in project.folder.glob("**/.partial-*/*") if p.suffix != ".lock"]
