"""gensim may be absent, so what needs it asks first. `runner/gensim_build.py` says why."""

import shlex
import shutil
import sysconfig
from importlib.util import find_spec

from affixvec.errors import InputError, PathLike


def has_gensim() -> bool:
    return find_spec("gensim") is not None


def install_command() -> str:
    """With its folder where the bare name would not reach this copy, as after `./run`."""
    own = shutil.which("affixvec", path=sysconfig.get_path("scripts"))
    program = "affixvec" if own in (None, shutil.which("affixvec")) else shlex.quote(str(own))
    return f"{program} install-gensim"


def require_gensim(purpose: str, path: PathLike | None = None) -> None:
    if not has_gensim():
        raise InputError(f"{purpose} needs gensim: add it with `{install_command()}`", path)
