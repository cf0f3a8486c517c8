"""Which language a vocabulary is in, and how wordfreq spells the words of each."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from affixvec.errors import InputError, examples, note

WAYS_OUT = (
    "Give word frequencies as `counts` or through a `corpus`, or set `sorted_by_frequency` if the "
    "most frequent words come first in the vectors, as in fastText's and word2vec's files"
)
_SAME_LANGUAGE = 10  # in langcodes' distance: pt-BR is within it of pt, Welsh is not of English
_COMPARED = 20_000  # frequent words of each language
_FIRST = 2000  # words of a vocabulary that is in order of frequency
_FEW = 100  # a vocabulary of fewer words is too small to refuse


def wordlist_for(language: str) -> str:
    """The name of wordfreq's list. Left to itself, wordfreq would answer Welsh with English."""
    import langcodes
    import wordfreq

    known = sorted(wordfreq.available_languages())
    if langcodes.tag_is_valid(language):
        found, _ = langcodes.closest_match(language, known, max_distance=_SAME_LANGUAGE)
        if found != "und":
            return found
    raise InputError(f"wordfreq has no language {language!r}, only {' '.join(known)}. {WAYS_OUT}")


@cache
def _conventions(language: str) -> tuple[object, ...]:
    from wordfreq.language_info import get_language_info

    info = get_language_info(language)
    keys = "dotless_i", "normal_form", "remove_marks", "diacritics_under", "transliteration"
    return tuple(info[key] for key in keys)


def has_dotless_i(language: str) -> bool:
    """Whether I is the capital of ı, as in Turkish."""
    import langcodes

    if not langcodes.tag_is_valid(language):
        raise InputError(f"{language!r} is not a language code, such as en or pt-BR")
    return bool(_conventions(language)[0])


def as_stored(words: Sequence[str], language: str) -> list[str]:
    """As wordfreq lists them: groß as gross, İyi as iyi, Serbian in Latin letters."""
    from langcodes import Language
    from wordfreq.preprocess import preprocess_text

    text = "\n".join(word.replace("\n", " ") for word in words).replace("’", "'")
    return preprocess_text(text, Language.get(language)).split("\n") if len(words) else []


def tokens_of(word: str, language: str) -> list[tuple[str, float]]:
    """wordfreq's entries for c'est or 2019, each with the share of it that goes to this word."""
    from wordfreq.numbers import digit_freq, smash_numbers
    from wordfreq.tokens import simple_tokenize

    tokens = simple_tokenize(as_stored([word[:200]], language)[0])
    return [(smash_numbers(token), digit_freq(token)) for token in tokens]


def is_ordered(positions: Sequence[int] | np.ndarray) -> bool:
    """Whether a file has frequent words first. `positions` are its rows, most frequent first."""
    ranks = np.argsort(positions)
    return len(ranks) > _FEW and bool(np.corrcoef(ranks, np.arange(len(ranks)))[0, 1] > 0.3)


class Fit(NamedTuple):
    score: float  # for comparing languages
    suits: bool


@cache
def _frequent(wordlist: str) -> list[str]:
    import wordfreq

    buckets = wordfreq.read_cBpack(wordfreq.available_languages("small")[wordlist])
    return list(islice(filter(str.isalpha, chain(*buckets)), _COMPARED))


def fits(words: Sequence[str]) -> dict[str, Fit]:
    """How well each of wordfreq's languages suits a vocabulary, best first.

    A large vocabulary has the frequent words of several languages, so its first words count too.
    """
    import wordfreq

    words = [word for word in words[:1_000_000] if word.isalpha()]
    rows: dict[tuple[object, ...], dict[str, int]] = {}
    plain = {word.lower(): i for i, word in reversed(list(enumerate(words))) if word.isascii()}
    others = [i for i, word in enumerate(words) if not word.isascii()][::-1]
    found, first = {}, len({word.lower() for word in words[:_FIRST]})
    for name in sorted(wordfreq.available_languages(), key=lambda name: name != "en"):
        if (rules := _conventions(name)) not in rows:
            stored = as_stored([words[i] for i in others], name)
            rows[rules] = plain | dict(zip(stored, others, strict=True))
        row = rows[rules]
        listed = np.array([row[word] for word in _frequent(name) if word in row], int)
        shared = len(listed) / max(min(len(row), _COMPARED), 1)
        early = np.count_nonzero(listed < _FIRST) / max(first, 1)
        ordered = is_ordered(listed)
        found[name] = Fit(shared + early * ordered, bool(early > 0.4 if ordered else shared > 0.15))
    return dict(sorted(found.items(), key=lambda item: -item[1].score))


def choose_language(words: Sequence[str], given: str | None) -> str:
    """The wordlist for a vocabulary: the one that was asked for if it suits, or else the best."""
    asked = given and wordlist_for(given)
    found = fits(words)
    best, small = next(iter(found)), len(words) < _FEW
    shown = examples(words[:: max(len(words) // 400, 1)][1:] or words)
    if not asked and (small or found[best].suits):
        note(f"took the vectors' language to be {best}; set `language` if it is another")
        return best
    if not asked:
        raise InputError(f"none of wordfreq's languages suits the vectors ({shown}). {WAYS_OUT}")
    own, better = found[asked].score, found[best].suits and found[best].score
    if not small and (own < 0.75 * better or (own < 0.1 and not found[asked].suits)):
        remedy = f"They look like {best}: set `language` to that" if better else WAYS_OUT
        raise InputError(f"language {given!r} does not suit the vectors ({shown}). {remedy}")
    return asked
