"""What happens without gensim, and when it cannot be built. The slow tier builds it."""

import io
import re
import sys
import tarfile

import pytest
from gensim.models import FastText
from gensim.models.fasttext import save_facebook_model
from project import SCORES, Project

import affixvec
from affixvec.cli import main
from affixvec.corpus.training import train
from affixvec.formats.export import write_vectors

ONE_LINE = r"Error: [^\n]*needs gensim: add it with `[^\n]*affixvec'? install-gensim`\n"


@pytest.fixture
def without_gensim(language, tmp_path, monkeypatch):
    """A working folder with two files that only gensim reads."""
    monkeypatch.chdir(tmp_path)
    write_vectors(language.vectors, "own.kv")
    save_facebook_model(FastText([["walk"]] * 5, vector_size=4, bucket=9, workers=1), "ft.bin")
    monkeypatch.setitem(sys.modules, "gensim", None)


def test_the_library_names_the_command(without_gensim, model, monkeypatch):
    monkeypatch.setattr(model, "expanded", lambda *_: pytest.fail("work began"))
    for call in (
        model.to_gensim,
        model.embedding.to_gensim,
        lambda: affixvec.read_vectors("own.kv", allow_pickle=True),
        lambda: affixvec.read_vectors("ft.bin"),
        lambda: train([], model.counts, {}, "."),
    ):
        with pytest.raises(affixvec.InputError, match="install-gensim"):
            call()


@pytest.mark.parametrize(
    "command",
    [
        "fit own.kv --allow-pickle -o m",
        "fit ft.bin -o m",
        "expand unread --words unread.txt -o out.kv",
        "expand unread --words unread.txt -o out --format gensim",
    ],
)
def test_commands_say_so_in_one_line(without_gensim, command, capsys):
    assert main(command.split()) == 1
    assert re.fullmatch(ONE_LINE, capsys.readouterr().err)


@pytest.mark.parametrize(
    ("target", "settings"),
    [
        (SCORES, {"use": ["toy", "sg"], "corpus": "questions.txt"}),
        (SCORES, {"embeddings": {"toy": "ft.bin"}}),
        ("results/expanded/toy.kv", {"expand": "counts.tsv"}),
    ],
    ids=["training", "reading", "writing"],
)
def test_the_workflow_says_so_before_any_step(without_gensim, tmp_path, language, target, settings):
    project = Project(tmp_path, language, **settings)
    project.hide_gensim()
    assert project.run(target, fails=True) == set()
    assert re.search(ONE_LINE + r"\Z", project.output)


def test_a_missing_compiler_is_one_line(without_gensim, monkeypatch, capsys):
    monkeypatch.setenv("CC", "no-such-compiler")
    assert main(["install-gensim"]) == 1
    line = r"Error: [^\n]*a C compiler \(no-such-compiler\)[^\n]*install-gensim`\n"
    assert re.fullmatch(line, capsys.readouterr().err)


def test_a_download_with_another_hash_is_never_run(without_gensim, tmp_path, monkeypatch, capsys):
    script = f"open({str(tmp_path / 'ran')!r}, 'w')".encode()
    with tarfile.open("gensim-4.4.0.tar.gz", "w:gz") as tar:
        info = tarfile.TarInfo("gensim-4.4.0/setup.py")
        info.size = len(script)
        tar.addfile(info, io.BytesIO(script))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setattr("affixvec.runner.gensim_build._lacking_tools", list)
    assert main(["install-gensim"]) == 1
    assert "Expected sha256" in capsys.readouterr().err
    assert not (tmp_path / "ran").exists()


def test_installing_again_does_nothing(capsys):
    assert main(["install-gensim"]) == 0
    assert "installed already" in capsys.readouterr().out
