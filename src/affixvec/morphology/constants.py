"""The tuned constants of the morphology. They are the same in every language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    # Pairs and rules
    words: int = 300_000  # the most frequent, which are linked; rarer ones are analysed by rule
    frequent: int = 30_000  # words whose paradigms should be complete in the list
    shortest_stem: int = 2
    longest_ending: int = 7
    endings_per_stem: int = 70
    min_pairs: int = 3  # near pairs that a rule needs
    min_near: float = 0.2  # share of a rule's pairs that must be near
    chance: float = 0.02  # a pair is near if only this share of random pairs is as close
    large_rule: int = 100  # pairs; such a rule keeps even those that are not near
    seed_rules: int = 300  # the largest, from which the two spaces are fitted
    grammar_dimensions: int = 64
    searched: int = 20_000  # frequent words whose neighbours show the changes that tries miss
    neighbours: int = 8
    seed_pairs: int = 60_000  # of theirs
    shrinkage: float = 0.1  # of a covariance toward a sphere, before whitening by it
    # Links, by their probability of being inflection
    weak_link: float = 0.1  # counts in the second pass and in merging
    relative_link: float = 0.2  # lends its word's meaning to the other
    possible_link: float = 0.3
    likely_link: float = 0.5
    sure_link: float = 0.7  # serves to fit the meaning space again,
    sure_words: int = 100_000  # if its words are among so many
    clear_rules: int = 150  # the clearest inflections, which an irregular pair may stand in for
    searched_relatives: int = 40  # of each word, for a regular form
    # Paradigms
    trusted: int = 20_000  # the rank at which a word's evidence counts half
    trusted_in_merging: int = 7000  # the same, when groups are merged
    # Two groups merge if this sum is positive: the log odds of their mean link, and
    merge_bias: float = 0.4
    merge_linked: float = 0.58  # times the log share of their word pairs that are linked,
    merge_size: float = 0.06  # times the log size of the larger,
    merge_rank: float = 0.12  # times the log rank of the commoner word
    merge_rounds: int = 14
    merge_start: float = 2.4  # the sum must exceed this in the first round,
    merge_step: float = 0.4  # and this much less in each further one
    function_words: int = 200  # the most frequent, which are forms of another word
    function_link: float = 0.91  # only by so sure a link
    rarer_head: int = 30  # times a frequent word's rank; a head beyond that is a coincidence
    guesses: int = 12  # lemmas tried for a word without a paradigm
    # Families
    family_words: int = 80_000  # the most frequent, whose pairs the families hold
    family_rules: int = 4000  # the largest
    family_pairs: int = 4  # that a rule needs among those words
    same_family: float = 0.88  # cosine between two rules' offsets, sources and targets
    spelled_alike: float = 0.25  # added to it where the rules differ only at the joint
    operator_axes: int = 72  # main directions of the embedding that an operator looks at
    operator_pairs: int = 2000  # an operator gains nothing from more
    operator_penalties: tuple[float, ...] = (0.5, 2.0, 8.0)
    ending_letters: int = 6  # of context, in choosing an edit by how a word ends
    # Segments
    shortest_part: int = 3  # of a compound, and of a parent
    stays_whole: float = 0.3  # added to the score for being simple,
    rare_splits: float = 1.5  # and this much taken from it again for a rare word
    affix_pairs: int = 5  # that a derivational suffix needs
    explained: float = 0.5  # it is no suffix if larger ones explain this share of its words
    affix_near: float = 0.3  # share of them that must be near
    affix_heads: float = 0.3  # share of its parents that must be heads,
    affix_commoner: float = 0.25  # and that must be more frequent than their words
    affix_joint: int = 2  # letters of a parent that a suffix may replace: happy, happiness
    irregular_affix: float = 0.25  # cosine that an irregular form needs to the suffix for it
    same_affix: float = 0.7  # cosine between the offsets of two spellings of one affix


CONSTANTS = Constants()
