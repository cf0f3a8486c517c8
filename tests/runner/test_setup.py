"""How `envs/setup` chooses its Python. pip is given no index, so nothing is installed."""

import os
import shutil
import subprocess
import sys

import pytest
from project import ROOT

THIS = "{}.{}".format(*sys.version_info)


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(ROOT / "envs", tmp_path / "envs")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").symlink_to(sys.executable)
    return tmp_path


def set_up(clone, oldest, **variables):
    (clone / "pyproject.toml").write_text(f'requires-python = ">={oldest}"\n')
    (clone / ".python-version").write_text("3.98\n")  # which is absent
    env = os.environ | {"PYTHON": "", "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(clone / "bin")}
    env["PATH"] = f"{clone / 'bin'}{os.pathsep}{env['PATH']}"
    done = subprocess.run(clone / "envs/setup", env=env | variables, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr


@pytest.mark.parametrize("chosen", ["", "python3"])
def test_an_older_python_is_refused_and_the_environment_stays(clone, chosen):
    (clone / ".venv").mkdir()
    (line,) = set_up(clone, "3.97", PYTHON=chosen).splitlines()
    assert "Python 3.97 or newer" in line
    assert list((clone / ".venv").iterdir()) == []


def test_a_new_enough_python_replaces_the_environment_of_another(clone):
    (clone / ".venv/bin").mkdir(parents=True)
    (clone / ".venv/bin/python").symlink_to("/gone/python3.11")
    (clone / ".venv/lib/python3.11").mkdir(parents=True)
    assert "Replacing .venv" in set_up(clone, THIS)
    assert [folder.name for folder in (clone / ".venv/lib").iterdir()] == [f"python{THIS}"]
    assert not list(clone.glob(".venv/installed-*"))  # pip failed, so the next run tries again
