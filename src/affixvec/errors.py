"""What users are told about their input."""

import os
import warnings
from collections.abc import Sequence

PathLike = str | os.PathLike[str]


class InputError(ValueError):
    """Input that cannot be used. Names the file and the line, where there is one, and the cause."""

    def __init__(self, cause: str, path: PathLike | None = None, line: int | None = None) -> None:
        self.cause, self.path, self.line = cause, path, line
        place = f"{path}, line {line}" if line else path
        super().__init__(f"{place}: {cause}" if place else cause)


class InputWarning(UserWarning):
    """Input that was used, with something left out or in doubt."""


def warn(cause: str, path: PathLike | None = None) -> None:
    warnings.warn(f"{path}: {cause}" if path else cause, InputWarning, stacklevel=2)


def examples(words: Sequence[object], most: int = 5) -> str:
    """The first few of `words`, quoted for a message."""
    shown = ", ".join(repr(word)[:60] for word in words[:most])
    return shown + (", ..." if len(words) > most else "")
