"""Word frequencies for an embedding that comes without counts: wordfreq's, or from row order."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np
import pyarrow as pa

from affixvec.core.counts import Counts
from affixvec.core.language import as_stored, choose_language, has_dotless_i, is_ordered
from affixvec.core.words import fold
from affixvec.errors import InputError


def frequencies_for(
    words: Sequence[str], language: str | None = None, sorted_by_frequency: bool = False
) -> Counts:
    """For the words of an embedding, in its order. Without a language, it is inferred."""
    if sorted_by_frequency:
        return from_row_order(words)
    return from_wordfreq(choose_language(words, language), words)


def from_row_order(words: Sequence[str]) -> Counts:
    """Zipf's law with a steeper tail: 10⁸ / (r + 1) / (1 + r / 12,000) per billion at rank r.

    That is about wordfreq's English curve, so the thresholds keep their meaning.
    """
    if (
        len(words) > 100
        and np.mean([a < b for a, b in pairwise(words[:: len(words) // 100])]) > 0.9
    ):
        raise InputError("`sorted_by_frequency` is set, but the words are in alphabetical order")
    distinct = list(dict.fromkeys(map(fold, words)))
    rank = np.arange(1, len(distinct) + 1)
    per_billion = 1e8 / (rank + 1) / (1 + rank / 12_000)
    return Counts.from_table(pa.table({"word": distinct, "count": per_billion}), 1e9)


def from_wordfreq(wordlist: str, words: Sequence[str] = ()) -> Counts:
    """wordfreq's list as counts in a billion tokens, spelled as `words` are.

    It stores groß as gross and λόγος as λόγοσ. Rules learned from those would never fire.
    """
    import wordfreq

    listed = wordfreq.get_frequency_dict(wordlist)
    counts = {key[:-1] + "ς" if key[1:].endswith("σ") else key: f for key, f in listed.items()}
    rows = {
        fold(word): row for row, word in zip(range(len(words), 0, -1), words[::-1], strict=True)
    }
    ordered = is_ordered([rows[key] for key in islice(counts, 20_000) if key in rows])
    for key, spellings in _respellings(words, wordlist).items():
        if key in listed:
            counts.pop(key, None)
            spellings |= {key: rows[key]} if key in rows else {}
            # Maße and Masse share an entry. By Zipf's law the later row is the rarer; where rows
            # have no order, the spelling that the list could not hold is taken for the usual one.
            for word, row in spellings.items():
                share = min(spellings.values()) / row if ordered else 1 / (1 + (word == key))
                # The word may have an entry of its own: İt is stored apart, but folds to it.
                counts[word] = max(counts.get(word, 0), listed[key] * share)
    per_billion = (np.fromiter(counts.values(), float) * 1e9).round(6)
    table = Counts.from_table(pa.table({"word": list(counts), "count": per_billion}), 1e9).table
    return Counts(table.replace_schema_metadata({"wordlist": wordlist}))


def _respellings(words: Sequence[str], wordlist: str) -> dict[str, dict[str, int]]:
    """Per entry of wordfreq, its other spellings in lower case, with their first rows (from 1)."""
    dotless, found = has_dotless_i(wordlist), defaultdict[str, dict[str, int]](dict)
    rows = [row for row, word in enumerate(words) if not word.isascii()]
    for row, key in zip(rows, as_stored([words[row] for row in rows], wordlist), strict=True):
        if (word := fold(words[row].replace("I", "ı") if dotless else words[row])) != key:
            found[key].setdefault(word, row + 1)
    return found
