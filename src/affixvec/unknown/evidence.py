"""What the known words say about a batch of unknown ones, with features on how far to trust it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from affixvec.core.arrays import group_max, lengths, spans, take_or, unit, weighted_sums
from affixvec.core.hashing import Letters
from affixvec.core.words import Words
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.ridge import Operators
from affixvec.morphology.scoring import Features
from affixvec.unknown.analyses import END, NAMES, RULE, Analyses, Edits, analyse
from affixvec.unknown.constants import CONSTANTS
from affixvec.unknown.ngrams import NgramModel
from affixvec.unknown.variants import Variants, find_phrases, find_slips, variants_of
from affixvec.unknown.vocabulary import Vocabulary

_RUN = re.compile(r"(.)\1\1\1+")


class Evidence(NamedTuple):
    """Vectors are centred."""

    analyses: Analyses
    results: np.ndarray  # per analysis, the base under its operators
    features: Features  # per analysis
    ngrams: np.ndarray  # per word
    about: Features  # per word
    variants: Variants
    copies: np.ndarray  # per variant and base, the entry


def _against(results: np.ndarray, word: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The product of each result with its word's row."""
    products = np.empty(len(word), np.float32)
    for span in spans(len(word), 256):  # to stay in cache
        products[span] = np.vecdot(results[span], rows[word[span]])
    return products


@dataclass(frozen=True)
class Sources:
    lexicon: Lexicon
    known: Vocabulary
    operators: Operators
    ngrams: NgramModel
    centre: np.ndarray  # of the rarer words' unit vectors

    @cached_property
    def edits(self) -> Edits:
        return Edits.of(self.lexicon.families)

    def __call__(self, words: Words, capital: np.ndarray, avoid: np.ndarray) -> Evidence:
        """For lower-case words that had a `capital` or not. None rests on its entry in `avoid`."""
        # However far a letter is drawn out, three of it say the same.
        words = _RUN.sub(r"\1\1\1", "\n".join(words)).split("\n")[: len(words)]
        known, letters = self.known, Letters(words)

        def allowed(word: np.ndarray, base: np.ndarray) -> np.ndarray:
            return np.logical_and(*(column[base] != avoid[word] for column in known.entries.T))

        size = letters.words.size
        short = letters.words.take(size <= CONSTANTS.longest_word)
        slips = find_slips(known, letters, short)
        slips = slips.take(allowed(slips.word, slips.base))
        found = analyse(known, self.edits, letters, short, slips)
        found = found.take(allowed(found.word, found.base))
        ngrams, about = self.ngrams(words)
        by_rule = group_max(found.word, found.kept * (found.kind == RULE), len(words))
        about |= {
            "length": size.clip(max=16),
            "capital": capital,
            "ngram_length": lengths(ngrams),
            "share_by_rule": by_rule / size.clip(1),
        }
        open_ = (short.size > 2 * known.shortest + 1) & (3 * by_rule[short.word] < 2 * short.size)
        phrases = find_phrases(known, letters, short.take(open_ & (avoid[short.word] < 0)))
        variants = variants_of(known, letters, slips, phrases, about)
        results = self.lexicon.vectors.unit(known.entry(found.base, capital[found.word]))
        for edit in found.steps.T:
            going = np.flatnonzero(edit >= 0)
            results[going] = self.operators(self.edits.family[edit[going]], results[going])
        results -= self.centre
        features = self._features(found, size) | self._agreement(found, results, ngrams)
        features |= {
            name: about[name][found.word] for name in ("length", "capital", "ngram_length")
        }
        copies, (row, place) = np.full_like(variants.bases, -1), np.nonzero(variants.bases >= 0)
        copies[row, place] = known.entry(variants.bases[row, place], capital[variants.word[row]])
        return Evidence(found, results, features, ngrams, about, variants, copies)

    def _features(self, found: Analyses, sizes: np.ndarray) -> Features:
        known, edits, word, kept = self.known, self.edits, found.word, found.kept
        size, theirs, row = sizes[word], known.size[found.base], known.listed[found.base]
        paradigm = np.full(len(word), len(self.lexicon.head)) + found.base
        paradigm[row >= 0] = self.lexicon.head[row[row >= 0]]
        _, which, forms = np.unique(word << 32 | paradigm, return_inverse=True, return_counts=True)
        return {name: found.kind == kind for kind, name in enumerate(NAMES)} | {
            "kept": kept.clip(max=12),
            "share_of_word": kept / size,
            "share_of_base": kept / theirs,
            "rest_of_word": (size - kept).clip(max=6),
            "rest_of_base": (theirs - kept).clip(max=6),
            "behind_longest": (group_max(word, kept, len(sizes))[word] - kept).clip(max=5),
            "base_rarity": known.rarity(found.base),
            "base_capital": known.capital[found.base],
            "base_is_lemma": paradigm == row,
            "forms_of_paradigm": np.log(forms[which]),
            "edit_support": take_or(edits.support, found.steps[:, 0], 0),
            "operator_quality": take_or(self.operators.quality[edits.family], found.steps[:, 0], 0),
        }

    def _agreement(self, found: Analyses, results: np.ndarray, ngrams: np.ndarray) -> Features:
        word = found.word
        to_unit, rivals = 1 / lengths(results), np.bincount(word)[word]
        total = weighted_sums(word, to_unit, results, len(ngrams))
        # An ending marks a class if the words that have it are alike.
        ends = np.flatnonzero(found.kind == END)
        of_class = lengths(weighted_sums(word[ends], to_unit[ends], results, len(ngrams), ends))
        number = np.bincount(word[ends], minlength=len(ngrams))
        coherence = (of_class**2 - number) / (number * (number - 1) + 1)
        return {
            "class_coherence": coherence[word] * (found.kind == END),
            "like_rare_words": results @ unit(self.centre),
            "like_ngrams": _against(results, word, ngrams) * to_unit / lengths(ngrams)[word],
            "like_rivals": (_against(results, word, total) * to_unit - 1) / np.sqrt(rivals),
            "rivals": np.log(rivals),
        }
