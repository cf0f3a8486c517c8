"""Step 1 of the paper: affixes are the trie nodes that branch widely.

A trie is kept level by level: level k holds its distinct paths of k letters. The suffix trie is
the trie of the reversed words.
"""

import pyarrow as pa
import pyarrow.compute as pc

from affixvec.core import limits

SIDES = ("prefix", "suffix")
LONGEST_AFFIX = 7
SHORTEST_STEM = 2

# Numerals and punctuation would make rules such as <null,1>.
_WORD = r"^\p{L}[\p{L}\p{M}'\x{200c}\x{200d}]*$"


def is_word(strings: pa.Array) -> pa.BooleanArray:
    short = pc.less_equal(pc.utf8_length(strings), limits.ANALYSED_LENGTH)
    return pc.and_(short, pc.match_substring_regex(strings, _WORD))


def branching(words: pa.Array) -> pa.Table:
    """Every inner node of the words' trie that could be an affix, with its number of children."""
    nodes = []
    level = pc.unique(pc.utf8_slice_codeunits(words, 0, LONGEST_AFFIX + 1))
    for k in range(LONGEST_AFFIX, 0, -1):
        deep = pc.greater(pc.utf8_length(level), k)  # the others are whole words, higher up
        parents = pc.value_counts(pc.utf8_slice_codeunits(level.filter(deep), 0, k))
        nodes.append(pa.table({"node": parents.field(0), "children": parents.field(1)}))
        level = pc.unique(pa.concat_arrays([parents.field(0), level.filter(pc.invert(deep))]))
    return pa.concat_tables(nodes)


def find_affixes(vocabulary: pa.Array | pa.ChunkedArray, branching_factor: int) -> pa.Table:
    """Columns side, affix and children, for nodes with at least `branching_factor` children."""
    words = vocabulary.filter(is_word(vocabulary))
    found = []
    for side, turn in zip(SIDES, (lambda text: text, pc.utf8_reverse), strict=True):
        nodes = branching(turn(words))
        nodes = nodes.filter(nodes["children"].to_numpy() >= branching_factor)
        sides = pa.repeat(side, len(nodes))
        found.append(
            pa.table({"side": sides, "affix": turn(nodes["node"]), "children": nodes["children"]})
        )
    return pa.concat_tables(found).sort_by([("side", "ascending"), ("affix", "ascending")])
