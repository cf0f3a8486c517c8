"""The tuned constants of the method `affixvec`. They are the same in every language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    relatives: int = 60  # of c on the shortlist, by their links
    forms: int = 60  # of c's paradigm, by frequency
    spellings: int = 4  # by the example's family
    by_meaning: int = 5  # CosMul's best
    small_rule: int = 150  # pairs; a link by such a rule may be irregular all the same
    large_rule: int = 40  # pairs; an example of such a rule is a change of form
    likely_link: float = 0.35  # and so is one with such a link,
    parallel: float = 0.6  # or two neighbours whose offset has this cosine to an inflection's
    per_hint: float = 0.15  # less, for a weak link or the same initial, and for a good link too
    faintly_parallel: float = 0.25  # a rare suffix needs this cosine,
    faint_inflection: float = 0.3  # or this probability of being an inflection
    common_words: int = 10_000  # an example that swaps two of these in a compound is no such change
    inflections: int = 30  # the largest families that an irregular example may stand for


CONSTANTS = Constants()
