"""What users are told about their input."""

import codecs
import io
import os
import re
import sys
import warnings
from collections.abc import Sequence

PathLike = str | os.PathLike[str]


class InputError(ValueError):
    """Input that cannot be used. Names the file and the line, where there is one, and the cause."""

    def __init__(self, cause: str, path: PathLike | None = None, line: int | None = None) -> None:
        self.cause, self.path, self.line = cause, path, line
        place = f"{path}, line {line}" if line else path
        super().__init__(without_secrets(f"{place}: {cause}" if place else cause))


class InputWarning(UserWarning):
    """Input that was used, with something left out or in doubt."""


class InputNote(InputWarning):
    """A choice that was made for the user."""


def note(text: str) -> None:
    warnings.warn(text, InputNote, stacklevel=2)


def labelled(message: Warning | str) -> str:
    return f"{'Note' if isinstance(message, InputNote) else 'Warning'}: {message}"


def speak_utf8() -> None:
    """Under an ASCII locale, print UTF-8 all the same. Never fail on a letter."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            plain = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding="utf-8" if plain else None, errors="backslashreplace")


def without_secrets(text: str) -> str:
    """With the user, password and query of every address in it left out."""
    text = re.sub(r"((?:\w://?|url: /)[^\s?#]*)[?#]\S*?(?=[:,'\")\]}]*(\s|$))", r"\1", text)
    return re.sub(r"(\b[a-z][a-z0-9+]+://?)\S*@", r"\1", text)


def warn(cause: str, path: PathLike | None = None) -> None:
    warnings.warn(f"{path}: {cause}" if path else cause, InputWarning, stacklevel=2)


def examples(words: Sequence[object], most: int = 5) -> str:
    """The first few of `words`, quoted for a message."""
    shown = ", ".join(repr(word)[:60] for word in words[:most])
    return shown + (", ..." if len(words) > most else "")
