"""A word's slot in its paradigm, such as past or genitive plural, as four kinds of evidence."""

from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import group_means, unit
from affixvec.core.threads import by_rows
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.spaces import centred


class Slots(NamedTuple):
    """A row per word, zero where the evidence is lacking. The last four are in grammar space."""

    plain: np.ndarray  # its centred unit vector
    meaning: np.ndarray
    grammar: np.ndarray  # its own vector
    residual: np.ndarray  # that, less the mean of its relatives
    expected: np.ndarray  # the mean source of the rules that it takes; needs no vector
    drift: np.ndarray  # the mean offset of the rules that lead to it; needs no vector

    @classmethod
    def of(cls, lexicon: Lexicon, rows: np.ndarray, entries: np.ndarray) -> Slots:
        """For words by their rows in the word list and their entries in the embedding, or -1."""
        spaces, rules, size = lexicon.spaces, lexicon.rules, len(rows)

        def placed(entries: np.ndarray) -> np.ndarray:
            return by_rows(
                lambda some: spaces.grammar(centred(lexicon.vectors, some, spaces.centre)), entries
            )

        asked, other, rule, p = lexicon.relatives(rows)
        asked, other, rule, weight = (
            column[p > CONSTANTS.weak_link] for column in (asked, other, rule, p * p)
        )
        others, which = np.unique(other, return_inverse=True)
        theirs = lexicon.listed.entry[others]
        around = group_means(asked, placed(theirs), weight * (theirs >= 0)[which], size, which)
        used, which = np.unique(rule, return_inverse=True)
        sources = rules.source(used)
        expected, drift = (
            group_means(asked, table, weight * (rule >= 0), size, which)
            for table in (sources, sources - rules.target(used))
        )
        plain = centred(lexicon.vectors, entries, spaces.centre)
        grammar = spaces.grammar(plain)
        residual = (grammar - around) * ((entries >= 0) & around.any(axis=1))[:, None]
        return cls(
            plain, by_rows(spaces.meaning, plain), grammar, unit(residual), expected, unit(drift)
        )
