"""The tuned constants for unknown words. They are the same in every language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    # Analyses
    longest_word: int = 60  # letters in a word that is taken apart
    edit_pairs: int = 4  # that an edit needs
    edits_per_affix: int = 16  # tried for each ending or beginning
    chained: int = 2  # unknown results of one edit to which a second is applied
    neighbours: int = 2  # on either side in the alphabet, by a word's start and by its end
    slips: int = 4  # the most frequent words that are one slip away
    slip_words: int = 1_000_000  # the most frequent, among which slips are looked for
    joined_words: int = 30_000  # the most frequent, which a joined-up phrase may consist of
    most_parts: int = 6  # of such a phrase
    # N-grams
    ngram_sizes: tuple[int, int] = (2, 5)
    ngram_penalty: float = 5.0
    # Fitting
    fitted_words: int = 60_000  # the most frequent; the vectors of rarer ones are mostly noise
    hidden: int = 10_000  # words of their rarest third that are treated as unknown
    disguised: float = 0.15  # misspelled words per hidden word
    junk: float = 0.05  # random strings per hidden word
    map_penalty: float = 4.0
    steps: int = 100
    learning_rate: float = 0.05
    weight_decay: float = 0.1
    # The finished vector
    rarer: float = 0.3  # an unknown word's log10 frequency is this far under the rarest known
    whitening: float = 0.3  # power by which the embedding's dominant directions are damped
    common: float = 0.6  # length of what new vectors share, against 1 for a word's own part,
    common_as_true: float = 0.8  # or, if that is more, this much of what true vectors share
    lift: float = 0.35  # of that length is the direction of all words, the rest of rare ones
    # Confidence
    typical: float = 0.4  # with nothing to learn from
    transfer: float = 0.82  # of a hidden word's distance from the mean confidence
    noisier: float = 0.022  # unknown words are rarer than the hidden ones, and so much less sure
    disguise_weight: float = 0.1  # of a disguised word against a hidden one
    surest: float = 0.95  # of any estimate, as for a known word between quotes
    barer: float = 0.8  # times that, if a symbol, a clitic or a hyphen had to go
    phrase: float = 0.7  # of a token of n known parts: this over √n


CONSTANTS = Constants()
