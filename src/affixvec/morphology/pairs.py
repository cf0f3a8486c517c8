"""Find the pairs of words that may be related, and the rules that have enough near pairs."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from affixvec.core.arrays import places, runs, spans
from affixvec.core.hashing import Letters
from affixvec.core.threads import in_parallel
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.edits import Edit, EditTable, align
from affixvec.morphology.wordlist import WordList


class Pairs(NamedTuple):
    """`edits[rule[i]]` turns word `a[i]` into word `b[i]`."""

    a: np.ndarray
    b: np.ndarray
    rule: np.ndarray
    edits: list[Edit]

    def take(self, rows: np.ndarray) -> Pairs:
        """These pairs, with only the rules that they use."""
        used = np.bincount(self.rule[rows], minlength=len(self.edits)) > 0
        edits = [self.edits[i] for i in np.flatnonzero(used).tolist()]
        return Pairs(self.a[rows], self.b[rows], (used.cumsum() - 1)[self.rule[rows]], edits)

    def joined(self, other: Pairs) -> Pairs:
        columns = zip(
            (self.a, self.b, self.rule),
            (other.a, other.b, other.rule + len(self.edits)),
            strict=True,
        )
        a, b, rule = map(np.concatenate, columns)
        return Pairs(a, b, rule, self.edits + other.edits)

    def keys(self) -> np.ndarray:
        return pair_keys(self.a, self.b)


def pair_keys(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """One number for a pair, the same in both directions."""
    return np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b)


def sharing_a_stem(words: list[str]) -> Pairs:
    """Pairs that differ only in their endings, each cut after their longest common stem."""
    letters = Letters(words)
    longest = np.minimum(letters.words.size - CONSTANTS.shortest_stem, CONSTANTS.longest_ending)
    (word, start, stop), size = letters.words.each(0, longest)
    stem, ending = (
        pd.factorize(letters.hash(*cut))[0] for cut in ((start, stop - size), (stop - size, stop))
    )
    rows = np.flatnonzero(np.bincount(stem)[stem] > 1)
    uses = np.bincount(ending[rows], minlength=len(ending))
    rows = rows[uses[ending[rows]] >= CONSTANTS.min_pairs]
    # Endings are numbered from the commonest, so that a rule always runs the same way.
    ending = np.argsort(np.argsort(-uses, kind="stable"))[ending]
    rows = rows[np.argsort(stem[rows] << 32 | ending[rows])]
    rows = rows[places(stem[rows]) < CONSTANTS.endings_per_stem]
    word, stem, ending, size = (
        column[rows].astype(np.int32) for column in (word, stem, ending, size)
    )
    initial = letters.hash(stop[rows] - size, stop[rows] - size + (size > 0)).astype(np.int32)
    later = stem.searchsorted(stem, "right") - np.arange(len(stem)) - 1

    def paired(span: slice) -> np.ndarray:
        own = np.arange(span.start, span.stop)
        both = np.stack([own.repeat(later[span]), runs(own + 1, later[span])]).astype(np.int32)
        return both[:, initial[both[0]] != initial[both[1]]]

    a, b = np.hstack([np.empty((2, 0), np.int32), *in_parallel(paired, spans(len(stem), 20_000))])
    keys = ending[a].astype(np.int64) << 32 | ending[b]
    ordered = np.sort(keys)
    least = CONSTANTS.min_pairs - 1
    common = np.unique(ordered[least:][ordered[least:] == ordered[: max(len(keys) - least, 0)]])
    rule = pd.Index(common).get_indexer(keys)
    a, b, rule = (column[rule >= 0] for column in (a, b, rule))
    example = np.zeros(len(common), int)
    example[rule] = np.arange(len(rule))

    def endings(rows: np.ndarray) -> list[str]:
        cuts = zip(word[rows].tolist(), size[rows].tolist(), strict=True)
        return [words[w][len(words[w]) - k :] for w, k in cuts]

    spelled = zip(endings(a[example]), endings(b[example]), strict=True)
    return Pairs(word[a], word[b], rule, [Edit("", "", "", "", x, y) for x, y in spelled])


def by_other_edits(listed: WordList, neighbours: np.ndarray) -> Pairs:
    """All pairs of the prefixes and inner changes that recur between neighbours (two columns)."""
    seen: Counter[Edit] = Counter()
    for a, b in neighbours.tolist():
        x, y = listed.words[a], listed.words[b]
        edit, kept = align(x, y)
        if edit and edit.side != "suffix" and 2 * kept >= min(len(x), len(y)):
            seen[max(edit, edit.inverse(), key=_selectivity)] += 1
    table = EditTable([edit for edit, pairs in seen.items() if pairs >= CONSTANTS.min_pairs])

    def pairs_in(span: slice) -> np.ndarray:
        applied = table.everywhere(Letters(listed.words[span]))
        found = np.stack([applied.word + span.start, listed.by_hash(applied.hash), applied.edit])
        return found[:, (found[1] >= 0) & (applied.size - table.added[applied.edit] >= 2)]

    found = in_parallel(pairs_in, spans(len(listed), 4096))
    a, b, rule = np.hstack([np.empty((3, 0), int), *found])
    return Pairs(a, b, rule, list(table.edits))


def _selectivity(edit: Edit) -> tuple[int, Edit]:
    """Of an edit's two directions, the one that needs more letters fits fewer words."""
    return len(edit.start + edit.end), edit


Cosines = Callable[[np.ndarray, np.ndarray], np.ndarray]


def near_enough(
    pairs: Pairs, listed: WordList, cosines: Cosines, chance: float
) -> tuple[Pairs, np.ndarray]:
    """The pairs of the rules with enough near ones, and their cosines (NaN without vectors)."""
    entry_a, entry_b = listed.entry[pairs.a], listed.entry[pairs.b]
    known = (entry_a >= 0) & (entry_b >= 0) & (entry_a != entry_b)
    tried = np.bincount(pairs.rule, known, len(pairs.edits))
    rows = np.flatnonzero(known & (tried >= CONSTANTS.min_pairs)[pairs.rule])
    cosine = np.full(len(known), np.nan, np.float32)
    cosine[rows] = cosines(pairs.a[rows], pairs.b[rows])
    near = np.bincount(pairs.rule, cosine > chance, len(pairs.edits))
    good = (near >= CONSTANTS.min_pairs) & (near >= CONSTANTS.min_near * tried)
    kept = good[pairs.rule] & (~(cosine <= chance) | (near >= CONSTANTS.large_rule)[pairs.rule])
    return pairs.take(kept), cosine[kept]
