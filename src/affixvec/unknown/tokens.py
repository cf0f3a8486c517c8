"""Find the words in a token as running text has it: "#Love," holds Love, and doctor's doctor."""

import unicodedata
from collections.abc import Container, Iterator

import regex

from affixvec.core.words import fold, tidy
from affixvec.unknown.constants import CONSTANTS

_LETTER, _PLAIN = r"\p{L}\p{M}", r"\p{L}\p{M}\p{N}"
_PUNCTUATION = regex.compile(r"^[\s\p{P}\p{C}]+|(?:(?![%‰])[\s\p{P}\p{C}])+$")
_MARKS = regex.compile(rf"^[^{_PLAIN}]+|[^{_PLAIN}]+$")
# Soft hyphens, joiners, variation selectors and skin tones.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Emoji_Modifier}]")
_HYPHENS = regex.compile(rf"(?<=[{_LETTER}])[\p{{Pd}}.](?=[{_LETTER}])")
_REPEATED = regex.compile(r"((\D)(?!\2{3})\D{1,3}?)\1{3,}")
_CAMEL = regex.compile(r"(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})")
_PARTS = regex.compile(rf"[{_LETTER}]+(?:'[{_LETTER}]+)*|\p{{N}}+")
_CLITIC = 3  # letters, at most


def is_plain(token: str) -> bool:
    """Letters alone, in one of the usual cases. Most tokens are, and need none of the below."""
    return (
        token.isalpha()
        and (token.islower() or token.istitle() or token.isupper())
        and (token.isascii() or unicodedata.is_normalized("NFKC", token))
        and (len(token) < 12 or len(set(token)) > 4)
    )


def _host(word: str, clitics: Container[str]) -> str:
    """Without what leans on it across an apostrophe: doctor's, l'homme, Ankara'da.

    A clitic may start a letter earlier, if it is among the `clitics`: have, n't.
    """
    before, mark, after = word.rpartition("'")
    if len(before) > 2 and mark and fold(before[-1] + mark + after) in clitics:
        return before[:-1]
    clitic, host = sorted([after, before], key=len)
    return host if len(clitic) <= _CLITIC and host[-1:].isalpha() else word


def spellings(token: str, clitics: Container[str]) -> Iterator[tuple[str, float]]:
    """Ever barer spellings of a token, each with how sure it is. The first known one counts."""
    text = tidy(unicodedata.normalize("NFKC", token)).strip()
    yield text, 1
    yield (text := _INVISIBLE.sub("", text)), 1
    yield _PUNCTUATION.sub("", text), 1
    yield (text := _MARKS.sub("", text)), CONSTANTS.barer
    yield (text := _host(text, clitics)), CONSTANTS.barer
    yield _HYPHENS.sub("", text), CONSTANTS.barer


def parts_of(token: str, clitics: Container[str]) -> tuple[list[str], float]:
    """Its words and numbers, or else its symbols; and the share of the token that they explain.

    A syllable that is repeated over and over, as in hahahahaha, is kept three times.
    """
    text = _INVISIBLE.sub("", tidy(unicodedata.normalize("NFKC", token)))
    short = _REPEATED.sub(r"\1\1\1", text)
    words = [part for word in _PARTS.findall(short) for part in _CAMEL.split(_host(word, clitics))]
    symbols = [symbol for symbol in dict.fromkeys(short) if symbol.isprintable() and symbol != " "]
    return words or symbols, len(short) / max(len(text), 1)
