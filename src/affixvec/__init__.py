"""Unsupervised morphology in word vectors.

>>> model = affixvec.fit(affixvec.read_vectors("vectors.bin"), language="en")
>>> model.analogy("walk", "walked", "go")
'went'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from affixvec.core.vectors import Vectors
    from affixvec.errors import InputError, InputWarning
    from affixvec.formats.analogies import read_analogies
    from affixvec.formats.counts import read_counts
    from affixvec.formats.lists import read_words
    from affixvec.formats.similarity import read_similarity
    from affixvec.formats.vectors import read_vectors
    from affixvec.model import Model, fit, load

__all__ = [
    "InputError",
    "InputWarning",
    "Model",
    "Vectors",
    "fit",
    "load",
    "read_analogies",
    "read_counts",
    "read_similarity",
    "read_vectors",
    "read_words",
]

# Imported on first use, so that `affixvec --help` and each workflow step load only what they need.
_HOMES = {
    "InputError": "errors",
    "InputWarning": "errors",
    "Model": "model",
    "Vectors": "core.vectors",
    "fit": "model",
    "load": "model",
    "read_analogies": "formats.analogies",
    "read_counts": "formats.counts",
    "read_similarity": "formats.similarity",
    "read_vectors": "formats.vectors",
    "read_words": "formats.lists",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'affixvec' has no attribute {name!r}")
    return getattr(import_module(f"affixvec.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
