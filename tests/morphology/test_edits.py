"""Edits by hashes, against the same done with strings."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from affixvec.core.hashing import Letters
from affixvec.morphology.edits import Edit, EditTable, align

words, affixes, short = (
    st.text("abä", min_size=n, max_size=m) for n, m in ((1, 9), (0, 2), (1, 2))
)
none = st.just("")
edits = st.one_of(
    st.builds(Edit, affixes, affixes, none, none, affixes, affixes),
    st.builds(Edit, none, none, short, short, affixes, affixes),
)


def plainly(edit, word):
    stem = word[len(edit.start) : max(len(word) - len(edit.end), 0)]
    at = stem.rfind(edit.inner, 0, -1) if edit.inner else 0
    if stem and word.startswith(edit.start) and word.endswith(edit.end) and at >= 0:
        stem = stem[:at] + edit.new_inner + stem[at + len(edit.inner) :]
        return edit.new_start + stem + edit.new_end


@settings(max_examples=200)
@given(st.lists(edits, max_size=10), st.lists(words | none, max_size=5))
def test_a_table_applies_edits_as_strings_would(known, asked):
    table = EditTable(known)
    found = table.everywhere(Letters(asked))
    spelled = table.spell(found, asked)
    assert sorted(zip(found.word, found.edit, spelled, strict=True)) == [
        (i, j, result)
        for i, word in enumerate(asked)
        for j, edit in enumerate(known)
        if (result := plainly(edit, word))
    ]
    assert (found.hash == Letters(spelled).hashes()).all()
    assert found.size.tolist() == list(map(len, spelled))


@settings(max_examples=500)
@given(words, words)
@example("sceptical", "skeptical")
def test_applying_an_alignment_gives_the_other_word(a, b):
    edit, kept = align(a, b)
    assert align(b, a) == (edit and edit.inverse(), kept)
    assert not edit or (edit.apply(a), edit.inverse().apply(b)) == (b, a)


@pytest.mark.parametrize(
    "line", ["haus häuser mann männer", "machen gemacht sagen gesagt", "try tried cry cried"]
)
def test_edits_carry_over(line):
    a, b, c, d = line.split()
    assert align(a, b)[0].apply(c) == d
