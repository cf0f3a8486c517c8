"""Analyse words, by spelling alone, into a known word and the way from there."""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from affixvec.core import limits
from affixvec.core.arrays import best_few, spans
from affixvec.core.hashing import Letters, Pieces, Table
from affixvec.core.words import Words, fold
from affixvec.morphology.families import Families
from affixvec.unknown.bases import Frequent, InverseEdits

KINDS = range(7)
RULE, CHAIN, FIRST, LAST, PART, SIMILAR, START = KINDS
HYPHENS = re.compile(r"[-‐–_/ ]+")
STEPS = 3
ANALYSIS = np.dtype(
    [
        ("word", int),
        ("kind", int),
        ("base", int),  # a position among the embedding's words
        ("size", int),  # letters in the base
        ("kept", int),  # letters of the word that the base accounts for
        ("steps", int, STEPS),  # edits of `InverseEdits`, from the base toward the word; then -1
    ]
)

_SHORTEST = 3  # letters in a base word
_TELLING = 5  # letters that two words rarely share by chance
_LONGEST = 60  # letters in a word that is taken apart
_START = "U16"  # so many letters are compared for words that start alike


def known_words(frequent: Frequent) -> Table:
    """From a word in lower case to its position, that of its usual spelling if it is frequent."""
    vectors, longest = frequent.vectors, limits.ANALYSED_LENGTH + 1
    batches = (vectors.words[span] for span in spans(len(vectors), 50_000))
    keys = np.concatenate([Letters([fold(w[:longest]) for w in some]).hashes() for some in batches])
    usual = np.append(frequent.listed.entry, -1)[frequent.listed.by_hash(keys)] == vectors.entries
    order = np.argsort(~usual, kind="stable")
    return Table.of(keys[order], order)


def _analyses(kind: int, word: np.ndarray, base: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Those with a known base, all of whose letters are kept."""
    known = np.flatnonzero(base >= 0)
    found = np.empty(len(known), ANALYSIS)
    found["word"], found["kind"], found["base"] = word[known], kind, base[known]
    found["size"], found["kept"], found["steps"] = size[known], size[known], -1
    return found


def _less_a_letter(letters: Letters, words: Pieces) -> tuple[Pieces, np.ndarray]:
    """The hashes of the longer words without any one letter but the first."""
    words, at = words.each(1, (words.size - 1) * (words.size >= _TELLING))
    before, after = (words.start, words.start + at), (words.start + at + 1, words.stop)
    return words, letters.join(letters.hash(*before), at, letters.hash(*after))


class Analyser:
    def __init__(self, common: Frequent, families: Families, known: Table) -> None:
        self.vectors, self.common, self.families, self.known = (
            common.vectors,
            common,
            families,
            known,
        )

    @cached_property
    def inverses(self) -> InverseEdits:
        return InverseEdits(self.families)

    @cached_property
    def _letters(self) -> Letters:
        return Letters(self.common.words)

    @cached_property
    def frequent(self) -> np.ndarray:
        """The positions of the frequent words."""
        return self.known(self._letters.hashes())

    @cached_property
    def _by_shorter(self) -> Table:
        """The frequent words' rows, by their spelling with a letter left out."""
        words, shorter = _less_a_letter(self._letters, self._letters.words)
        return Table.of(shorter, words.word)

    @cached_property
    def _sorted(self) -> tuple[np.ndarray, np.ndarray]:
        """The starts of the frequent words in alphabetical order, and their rows."""
        return np.unique(np.array(self.common.words, _START), return_index=True)

    def __call__(self, words: Words, avoid: np.ndarray) -> np.ndarray:
        """For lower-case words, in order: one analysis per entry, other than that in `avoid`."""
        letters = Letters(words)
        hyphenated = np.array([bool(HYPHENS.search(word)) for word in words], bool)
        plain = letters.words.take(~hyphenated & (letters.words.size <= _LONGEST))
        found = np.concatenate(
            [
                self._by_parts(words, np.flatnonzero(hyphenated), avoid),
                self._by_rules(letters, plain, avoid),
                *self._compounds(letters, plain),
                *self._by_slips(letters, plain),
                self._by_start(words, plain.word),
            ]
        )
        found = found[self._allowed(found["base"], avoid[found["word"]])]
        keys = found["word"] * len(self.vectors) + self.vectors.entries[found["base"]]
        first = np.unique(keys, return_index=True)[1]
        return found[first[np.lexsort((first, found["word"][first]))]]

    def _allowed(self, base: np.ndarray, avoid: np.ndarray) -> np.ndarray:
        return (base >= 0) & (self.vectors.entries[base] != avoid)

    def _by_parts(self, words: Words, rows: np.ndarray, avoid: np.ndarray) -> np.ndarray:
        """A hyphenated word is the same word without hyphens, or else the sum of its parts."""
        split = [HYPHENS.split(str(words[row])) for row in rows]
        joined = Letters(["".join(parts) for parts in split])
        base = self.known(joined.hashes())
        whole = self._allowed(base, avoid[rows])
        split = [[] if skip else parts[:_LONGEST] for parts, skip in zip(split, whole, strict=True)]
        letters = Letters([part for parts in split for part in parts])
        word, parts = rows.repeat([len(parts) for parts in split]), letters.words
        own = self.known(letters.hashes())
        derived = self._by_rules(
            letters, parts.take((own < 0) & (parts.size <= _LONGEST)), avoid[word]
        )
        derived = derived[np.unique(derived["word"], return_index=True)[1]]
        derived["word"] = word[derived["word"]]
        similar = _analyses(SIMILAR, rows[whole], base[whole], joined.words.size[whole])
        return np.concatenate([similar, _analyses(PART, word, own, parts.size), derived])

    def _by_rules(self, letters: Letters, forms: Pieces, avoid: np.ndarray) -> np.ndarray:
        """Undo one edit; where that gives no known word, go on from the shorter results."""
        inverses, found = self.inverses, []
        later = np.full((len(forms.word), STEPS), -1)
        settled = np.zeros(len(avoid), bool)
        for depth in range(STEPS):
            undone = inverses.table.everywhere(letters, forms)
            form, edit, size = undone.word, undone.edit, undone.size
            stem = Pieces(forms.word[form], *(forms.start[form] + c for c in undone.cuts.T[[0, 3]]))
            base, lost = self.known(undone.hash), inverses.table.added[edit]
            known = self._allowed(base, avoid[stem.word])
            hit = np.flatnonzero(known & (size >= _SHORTEST))
            new = _analyses(CHAIN if depth else RULE, stem.word[hit], base[hit], size[hit])
            new["kept"] -= lost[hit]
            new["steps"] = np.column_stack([edit[hit], later[form[hit], :-1]])
            found.append(new)
            settled[new["word"][new["kept"] >= _TELLING]] = True
            rows = np.flatnonzero(~known & (lost == 0) & (size >= _TELLING) & ~settled[stem.word])
            rows = rows[best_few(stem.word[rows], inverses.support[edit[rows]], 3)]
            forms, later = stem.take(rows), np.column_stack([edit[rows], later[form[rows], :-1]])
        every = np.concatenate(found)
        merit = every["kept"] + inverses.support[every["steps"][:, 0]] / 4
        return every[np.lexsort((-merit, every["word"]))]

    def _compounds(self, letters: Letters, words: Pieces) -> Iterator[np.ndarray]:
        (word, start, stop), cut = words.each(_SHORTEST, words.size - _SHORTEST)
        first = self.known(letters.hash(start, start + cut))
        last = self.known(letters.hash(start + cut, stop))
        both = (first >= 0) & (last >= 0)
        yield _analyses(FIRST, word[both], first[both], cut[both])
        yield _analyses(LAST, word[both], last[both], (stop - start - cut)[both])

    def _by_slips(self, letters: Letters, words: Pieces) -> Iterator[np.ndarray]:
        """Words that are one slip of the pen away."""
        long = words.take(words.size >= _TELLING)
        cut, shorter = _less_a_letter(letters, words)
        base = self.known(shorter)
        yield _analyses(SIMILAR, cut.word, base, cut.size - 1)
        for asked, keys in (long, letters.hash(*long[1:])), (cut.take(base < 0), shorter[base < 0]):
            row = self._by_shorter(keys)
            asked = asked.take(row >= 0)
            yield self._resembling(SIMILAR, asked.word, row[row >= 0], asked.size - 1)

    def _by_start(self, words: Words, rows: np.ndarray) -> np.ndarray:
        """The frequent words that start most alike: a word's neighbours in the alphabet."""
        (ordered, row), starts = self._sorted, np.array(words, _START)[rows]
        near = ordered.searchsorted(starts)[:, None] + np.arange(-2, 3)
        asked, place = np.nonzero((near >= 0) & (near < len(row)))
        near = near[asked, place]
        own, other = (a[:, None].view(np.uint32) for a in (starts[asked], ordered[near]))
        same = (own == other) & (own > 0)
        kept = np.where(same.all(axis=1), same.shape[1], same.argmin(axis=1))
        asked, near, kept = (column[kept >= _TELLING] for column in (asked, near, kept))
        return self._resembling(START, rows[asked], row[near], kept)

    def _resembling(
        self, kind: int, word: np.ndarray, row: np.ndarray, kept: np.ndarray
    ) -> np.ndarray:
        """Analyses whose bases are rows of the frequent words."""
        found = _analyses(kind, word, self.frequent[row], self._letters.words.size[row])
        found["kept"] = kept[self.frequent[row] >= 0]
        return found
