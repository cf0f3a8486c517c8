"""Paradigms, lemmas and segments, against planted ones."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import Inflected

import affixvec
from affixvec.core.counts import Counts
from affixvec.core.hashing import Letters
from affixvec.evaluation import lemmas, segments
from affixvec.morphology.endings import Endings
from affixvec.morphology.lexicon import Lexicon
from affixvec.morphology.pairs import sharing_a_stem
from affixvec.morphology.segments import lexicon_table

pytestmark = pytest.mark.filterwarnings("ignore::affixvec.InputWarning")


@pytest.fixture(scope="module")
def planted():
    return Inflected()


@pytest.fixture(scope="module")
def fitted(planted):
    return affixvec.fit(planted.vectors, counts=planted.counts)


def test_planted_paradigms_come_back_with_their_heads(planted, fitted):
    found = lemmas.compare(planted.lemmas, fitted.lemmas)
    assert min(found["precision"], found["recall"], found["accuracy"]) > 0.95
    forms = planted.paradigms[40]
    assert fitted.forms(forms[2]) == sorted(set(forms), key=planted.counts.get, reverse=True)
    table = lexicon_table(fitted.lexicon).set_index("word")
    assert set(table.loc[forms, "lemma"]) == {forms[0]}


def test_unlisted_forms_and_compounds_follow_the_rules(planted, fitted):
    first = planted.paradigms[0][0]
    asked = [
        (x + forms[2], x + forms[0]) for forms in planted.paradigms[1:60] for x in (first, "zu")
    ]
    words, expected = zip(*asked, strict=True)
    assert np.mean(np.array(fitted.lemmas(words)) == expected) > 0.9


def test_case_and_marks_are_kept(planted, fitted):
    lemma, _, form, *_ = planted.paradigms[3]
    for dress in (str.title, str.upper, "x-{}".format, '"{}",'.format):
        assert fitted.lemmas([dress(form)]) == [dress(lemma)]
    odd = ["", "47%", f"http://a.b/{form}", lemma.title(), "x" * 500]
    assert fitted.lemmas(odd) == odd


def test_segments_and_explanations(planted, fitted):
    (lemma, _, form, *_), other = planted.paradigms[3], planted.paradigms[6][0]
    asked = [lemma, form.title(), other + form, f"{other}-{lemma}"]
    ending = form.removeprefix(lemma)
    assert fitted.segments(asked) == [
        [lemma],
        [lemma.title(), ending],
        [other, lemma, ending],
        [other, lemma],
    ]
    assert str(fitted.explain(form)) == f"{form}: {lemma}, <null,{ending}> (has its own vector)"
    assert str(fitted.explain(lemma)) == f"{lemma}: a simple word (has its own vector)"


@given(st.lists(st.text(max_size=30), max_size=4))
def test_any_string_has_a_lemma_and_segments(fitted, words):
    assert len(fitted.lemmas(words)) == len(words)
    assert all(fitted.segments(words)) and all(map(fitted.forms, words))


def test_random_words_with_random_vectors_have_almost_no_paradigms():
    random = np.random.default_rng(0)
    words = list(
        {"".join(random.choice(list("aeiklmnost"), random.integers(3, 7))): 0 for _ in range(8000)}
    )
    vectors = affixvec.Vectors.of(words, random.normal(size=(len(words), 50)))
    lexicon = Lexicon.fit(vectors, Counts.of({word: 1e6 / (i + 9) for i, word in enumerate(words)}))
    assert np.mean(np.array(lexicon.lemmas(words)) != words) < 0.01


def test_held_out_pairs_are_dropped_before_rules_are_counted(language):
    def pairs_of_rule(hidden):
        rules = Lexicon.fit(language.vectors, Counts.of(language.counts), hidden).rules.table
        return rules.query("start == 'wu' and end == '' and new_end == ''")["pairs"].tolist()

    pairs = language.pairs["negative"]
    assert (pairs_of_rule(pairs[30:]), pairs_of_rule(pairs[2:])) == ([30], [])


@given(st.lists(st.text("abc", min_size=1, max_size=6), max_size=60, unique=True))
def test_stem_pairs_are_spelled_by_their_rules(words):
    a, b, rule, edits = sharing_a_stem(words)
    assert [edits[r].apply(words[i]) for i, r in zip(a, rule, strict=True)] == [words[i] for i in b]
    assert all(not e.end or e.end[0] != e.new_end[:1] for e in edits)


def test_the_longest_known_ending_decides():
    words, choice = (
        ["hug", "mug", "bug", "long", "sing", "bang", "ring"],
        np.array([1, 1, 1, 0, 0, 0, 0]),
    )
    endings, asked = Endings.fit(Letters(words), np.arange(7), choice), Letters(["wug", "wing"])
    doubled = endings(asked, np.arange(2), np.ones(2, int))
    assert doubled[0] > 0.7 > 0.2 > doubled[1]


def test_the_measures_by_hand():
    gold = {"a": {"x"}, "b": {"x"}, "c": {"x", "y"}, "d": {"y"}}
    assert lemmas.compare(gold, lambda _: list("xxzz")) == pytest.approx(
        {"words": 4, "precision": 1, "recall": 0.5, "f1": 2 / 3, "accuracy": 0.5}
    )
    found = segments.compare({"w": ["un", "happy", "ness"]}, lambda _: [["un", "ness"]])
    assert found == pytest.approx({"precision": 1, "recall": 2 / 3, "f1": 0.8})
