"""Build and install gensim, which pip alone cannot do on Python 3.14 or newer.

gensim 4.4.0 has no wheel past Python 3.13, and its source release does not compile, since the C
files in it come from Cython 0.29. Its wheel for 3.13 carries the same files from Cython 3.1, and
those do compile. So we build the source release with the wheel's C files.

Once gensim has wheels for our Pythons, make it a dependency in pyproject.toml again. Then delete
this module, `core/optional.py`, `workflow/rules/gensim.smk`, and whatever calls them.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from affixvec.core.optional import has_gensim, install_command
from affixvec.errors import InputError, without_secrets
from affixvec.runner.downloads import cache_folder, pip_download

_RELEASE = "gensim==4.4.0"
_SOURCE_HASH = "sha256:a3f5b626da5518e79a479140361c663089fe7998df8ba52d56e1ded71ac5bdf5"
_WHEEL_HASH = "sha256:9033b18920b7774e68eafacdbd87252ffa29382ec465ddb88bd036e00fc86365"
# Its C files suit every platform, so all take this one wheel.
_WHEEL = ("--only-binary=:all:", "--python-version=3.13", "--platform=manylinux_2_28_x86_64")
# The build uses the numpy and setuptools that are installed, so pip fetches nothing unchecked.
_NO_OTHER_DOWNLOADS = "--no-build-isolation"


def install() -> str:
    """Add gensim to this Python's environment. Returns a line for the user."""
    if has_gensim():
        return f"gensim {version('gensim')} is installed already"
    if lacking := _lacking_tools():
        raise InputError(
            f"gensim, which training needs, cannot be built without {' and '.join(lacking)}. "
            f"Install what is missing, then run `{install_command()}`"
        )
    print("Building gensim; this takes about a minute, once", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        _build(_compilable_source(Path(scratch)))
    return f"Installed {_RELEASE.replace('==', ' ')}"


def _lacking_tools() -> list[str]:
    lacking = []
    for variable, language in (("CC", "C"), ("CXX", "C++")):
        command = os.environ.get(variable) or sysconfig.get_config_var(variable)
        # Windows names no compiler here; setuptools looks for Visual Studio's.
        if command and not _runs(program := shlex.split(command)):
            lacking.append(f"a {language} compiler ({program[0]})")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        lacking.append("Python's header files (Python.h)")
    return lacking


def _runs(compiler: list[str]) -> bool:
    """To be on the PATH is not enough: macOS has stand-ins there until its tools are installed."""
    if not shutil.which(compiler[0]):
        return False
    return subprocess.run([*compiler, "--version"], capture_output=True).returncode == 0


def _compilable_source(scratch: Path) -> Path:
    release = pip_download(
        _RELEASE, _SOURCE_HASH, scratch / "release", "--no-binary=gensim", _NO_OTHER_DOWNLOADS
    )
    wheel = pip_download(_RELEASE, _WHEEL_HASH, scratch / "wheel", *_WHEEL)
    with tarfile.open(release) as tar:
        tar.extractall(scratch)
    source = scratch / release.name.removesuffix(".tar.gz")
    with zipfile.ZipFile(wheel) as zipped:
        c_files = [name for name in zipped.namelist() if name.endswith((".c", ".cpp"))]
        zipped.extractall(source, c_files)
    return source


def _build(source: Path) -> None:
    command = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        _NO_OTHER_DOWNLOADS,
        str(source),
    ]
    pip = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if pip.returncode:
        log = cache_folder() / "gensim-build.log"
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text(without_secrets(pip.stdout), "utf-8")
        raise InputError(f"gensim could not be built; the cause is in {log}")
