"""Saving and exporting replace only what we wrote, and keep links, pipes and permissions."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from project import Project

import affixvec
from affixvec.cli import main
from affixvec.formats.export import write_vectors

VECTORS = affixvec.Vectors.of(["a", "b"], [[1, 2], [3, 4]])


def mode(path):
    return path.stat().st_mode & 0o777


def test_an_export_keeps_permissions_links_and_pipes(tmp_path):
    (file := tmp_path / "private.txt").touch(0o600)
    (link := tmp_path / "link.txt").symlink_to(file)
    write_vectors(VECTORS, link)
    assert link.is_symlink() and mode(file) == 0o600 and file.read_text().startswith("2 2\n")
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=write_vectors, args=[VECTORS, pipe])
    writer.start()
    assert pipe.read_text() == file.read_text() and pipe.is_fifo()
    writer.join()


def test_the_last_suffix_names_the_format(tmp_path):
    write_vectors(VECTORS, tmp_path / "v.bin.txt")
    assert (tmp_path / "v.bin.txt").read_text() == "2 2\na 1 2\nb 3 4\n"
    with pytest.raises(affixvec.InputError, match=r"cannot write \.lz4"):
        write_vectors(VECTORS, tmp_path / "v.lz4")


def test_saving_keeps_the_folder_and_its_permissions(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model.save(".")
    for path in tmp_path.rglob("*"):
        path.chmod(0o700 if path.is_dir() else 0o600)
    model.save(".")
    assert {mode(path) for path in tmp_path.rglob("*")} == {0o700, 0o600}
    assert len(affixvec.load(".").embedding) == len(model.embedding)
    for make in (lambda p: p.symlink_to("nowhere"), lambda p: p.symlink_to(tmp_path), os.mkfifo):
        make(mine := Path("vectors/mine"))
        with pytest.raises(affixvec.InputError, match="did not write: 'vectors/mine'"):
            model.save(".")
        mine.unlink()


def test_the_next_save_removes_a_killed_ones_draft_but_no_live_one(model, tmp_path):
    code = (
        "import sys, time; from affixvec.formats.saved import writing_folder\n"
        "with writing_folder(sys.argv[1]): print(flush=True); time.sleep(600)"
    )
    with subprocess.Popen([sys.executable, "-c", code, tmp_path / "m"], stdout=-1) as other:
        other.stdout.readline()
        model.save(tmp_path / "first")
        drafts = list(tmp_path.glob(".partial-*"))
        other.send_signal(signal.SIGKILL)
    (tmp_path / ".partial-affixvec-mine").mkdir()
    model.save(tmp_path / "second")
    assert len(drafts) == 1
    assert [path.name for path in tmp_path.glob(".*")] == [".partial-affixvec-mine"]


def test_a_changed_byte_in_a_model_is_named(model, tmp_path, capsys):
    model.save(tmp_path)
    for file in (path for path in tmp_path.rglob("*.*") if path.name != "affixvec.json"):
        file.write_bytes((whole := file.read_bytes())[:-1] + bytes([whole[-1] ^ 1]))
        assert main(["rules", str(tmp_path)]) == 1
        assert file.name in capsys.readouterr().err
        file.write_bytes(whole)


def test_a_run_deletes_only_what_it_wrote(tmp_path, language, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    project = Project(tmp_path, language, results="~/./out", methods=["cosmul"])
    vectors = tmp_path / "out/cache/embeddings/toy/vectors"
    (kept := tmp_path / "out/.partial-thesis").mkdir(parents=True)
    project.run(str(vectors))
    (vectors / "table.npy").chmod(0o600)
    project.run(str(vectors), "--forceall")
    assert mode(vectors / "table.npy") == 0o600 and kept.exists()
    for folder in (tmp_path / "out/tables", tmp_path / "out/models/toy", vectors):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "NOTES.txt").write_text("mine")
        project.run(str(folder), "--forceall", fails=True)
        assert "did not write: 'NOTES.txt'" in project.output and "Job " not in project.output
        assert (folder / "NOTES.txt").read_text() == "mine"
