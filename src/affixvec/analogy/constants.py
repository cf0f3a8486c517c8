"""The tuned constants of the method `affixvec`. They are the same in every language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    # Probabilities that a link, a rule or an example is an inflection
    weak_link: float = 0.1
    possible_link: float = 0.3
    likely_inflection: float = 0.5
    sure_link: float = 0.6
    by_paradigm: float = 0.8  # of an example that only its paradigm or its vectors show to be one
    unlinked: float = 0.3  # of a candidate without a link, as a share of its rule's
    # Reading the example
    large_rule: int = 40  # pairs; an example of such a rule is a change of form
    likely_link: float = 0.35  # and so is one with such a link,
    parallel: float = 0.6  # or two neighbours whose offset has this cosine to an inflection's
    per_hint: float = 0.15  # less, for a weak link or the same initial, and for a good link too
    faintly_parallel: float = 0.25  # a rare suffix needs this cosine,
    faint_inflection: float = 0.3  # or this probability of being an inflection
    name_parallel: float = 0.45  # the same two for words with capitals, which may be two names
    name_inflection: float = 0.2
    common_words: int = 10_000  # an example that swaps two of these in a compound is no such change
    inflections: int = 30  # the largest families that an irregular example may stand for
    per_size: float = 0.03  # added to its cosine to one of them, times the log of that one's pairs
    # The shortlist
    relatives: int = 60  # of c, by their links
    forms: int = 60  # of c's paradigm, by frequency
    family_edits: int = 80  # tried on c,
    spellings: int = 4  # of which so many are kept
    by_meaning: int = 5  # CosMul's best
    small_rule: int = 150  # pairs; a link by such a rule is irregular all the same,
    irregular_link: float = 0.25  # if it has this probability,
    above_rule: float = 2.5  # and so many times that of its rule
    # Features
    faint_spelling: float = 0.05  # probabilities that the example's family spells c so
    usual_spelling: float = 0.2
    few_forms: int = 6  # in a paradigm; with more, a missing form says less
    between_slots: float = 0.3  # c may be this much nearer to a's slot than to b's, and fit both


CONSTANTS = Constants()
