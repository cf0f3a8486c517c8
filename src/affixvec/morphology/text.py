"""Lemmas, forms and segments of strings as users have them: with capitals, hyphens and marks."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
import regex

from affixvec.core import limits
from affixvec.core.words import fold, same_case, tidy
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.segments import segment

_REMEMBERED = 500_000  # lemmas

_WORD = r"\p{L}[\p{L}\p{M}\u200c\u200d]*(?:['’ʼ]\p{L}[\p{L}\p{M}]*)*"
# The last word inflects, unless the string is an address or has digits in that word.
_LAST_WORD = regex.compile(
    rf"([^\p{{L}}\p{{N}}]*|(?:[^\s:/@.]*[-‐– ])+)({_WORD})([^\p{{L}}\p{{N}}]*)"
)
_PIECES = regex.compile(rf"({_WORD})|([^\p{{L}}\s\-‐–_]+)")


def _parted(text: str) -> tuple[str, str, str]:
    """What stands before the word that inflects, that word, and what follows it."""
    if len(text) > limits.ANALYSED_LENGTH:
        return text, "", ""
    if text.isalpha():
        return "", text, ""
    match = _LAST_WORD.fullmatch(text)
    return (match[1], match[2], match[3]) if match else (text, "", "")


def _once_each[T](work: Callable[[list[str]], list[T]], words: list[str]) -> dict[str, T]:
    distinct = [word for word in dict.fromkeys(words) if word]
    return dict(zip(distinct, work(distinct), strict=True))


def lemmas(lexicon: Lexicon, texts: list[str]) -> list[str]:
    # Most texts are one word in lower case, and need no taking apart.
    others = {
        text: _parted(text)
        for text in texts
        if not (text.isalpha() and len(text) <= limits.ANALYSED_LENGTH and fold(text) == text)
    }
    plain = [text for text in texts if text not in others]
    heads = _once_each(lexicon.lemmas, plain + [fold(word) for _, word, _ in others.values()])
    changed = {
        text: before + same_case(heads[lower], word) + after
        if heads.get(lower := fold(word), lower) != lower
        else text
        for text, (before, word, after) in others.items()
    }
    return list(map((heads | changed).__getitem__, texts))


class Lemmatiser:
    """`lemmas` with a memory, since running text asks for the same words again and again."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.known = lexicon, dict[str, str]()

    def __call__(self, texts: list[str]) -> list[str]:
        known = self.known
        with suppress(KeyError):
            return list(map(known.__getitem__, texts))
        if len(known) > _REMEMBERED:
            known = self.known = {}
        new = [text for text in dict.fromkeys(texts) if text not in known]
        known.update(zip(new, lemmas(self.lexicon, new), strict=True))
        return list(map(known.__getitem__, texts))


def forms(lexicon: Lexicon, text: str) -> list[str]:
    """The listed forms, most frequent first; then the lemma and the word, where they are not."""
    before, word, after = _parted(text)
    if not word:
        return [text]
    (lemma,) = lexicon.lemmas([lower := fold(word)])
    listed = [lexicon.listed.words[i] for i in lexicon.forms_of(lexicon.listed.find([lemma]))[1]]
    return [
        before + same_case(form, word) + after for form in dict.fromkeys([*listed, lemma, lower])
    ]


def segments(lexicon: Lexicon, texts: list[str]) -> list[list[str]]:
    """Hyphens and spaces part segments and are dropped. Other marks and digits are segments."""
    pieces: list[list[tuple[str, str]]] = [
        _PIECES.findall(tidy(t)) if len(t) <= limits.ANALYSED_LENGTH else [] for t in texts
    ]
    words = [fold(word) for some in pieces for word, _ in some]
    found = _once_each(lambda some: segment(lexicon, some), words)
    return [
        [
            part
            for word, mark in some
            for part in (_cased(found[fold(word)], word) if word else [mark])
        ]
        or [text]
        for text, some in zip(texts, pieces, strict=True)
    ]


def _cased(morphemes: list[str], word: str) -> list[str]:
    if word.isupper() and len(word) > 1:
        return [morpheme.upper() for morpheme in morphemes]
    starts = np.cumsum([0, *map(len, morphemes)])
    return [
        m
        if word.islower() or (at and not fold(word[at:]).startswith(m))
        else same_case(m, word[at : at + len(m)])
        for m, at in zip(morphemes, starts, strict=False)
    ]
