"""The tuned constants of the morphology. They are the same in every language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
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
    trusted: int = 20_000  # the rank at which a word's evidence counts half
    trusted_in_merging: int = 7000  # the same, when groups are merged
    # Two groups merge if this sum is positive: the log odds of their mean link, and
    merge_bias: float = 0.4
    merge_linked: float = 0.58  # times the log share of their word pairs that are linked,
    merge_size: float = 0.06  # times the log size of the larger,
    merge_rank: float = 0.12  # times the log rank of the commoner word
    merge_rounds: int = 14
    family_words: int = 80_000  # the most frequent, whose pairs the families hold
    family_rules: int = 4000  # the largest
    family_pairs: int = 4  # that a rule needs among those words
    same_family: float = 0.88  # cosine between two rules' offsets, sources and targets
    spelled_alike: float = 0.25  # added to it where the rules differ only at the joint
    operator_axes: int = (
        96  # main directions of the embedding, on which an operator's change depends
    )
    operator_pairs: int = 2000  # an operator gains nothing from more
    operator_penalties: tuple[float, ...] = (0.5, 2.0, 8.0)
    ending_letters: int = 6  # of context, in choosing an edit by how a word ends
    shortest_part: int = 3  # of a compound, and of a parent
    stays_whole: float = 0.3  # added to the score for being simple,
    rare_splits: float = 1.5  # and this much taken from it again for a rare word
    affix_pairs: int = 5  # that a derivational suffix needs
    explained: float = 0.5  # it is no suffix if larger ones explain this share of its words
    affix_near: float = 0.3  # share of them that must be near
    same_affix: float = 0.7  # cosine between the offsets of two spellings of one affix


CONSTANTS = Constants()
