"""The paper's steps, each against a plain version or planted structure."""

from collections import defaultdict
from itertools import permutations

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import affixvec
from affixvec.analogy.baselines import by_spelling
from affixvec.core import limits
from affixvec.core.counts import Counts
from affixvec.core.vectors import Vectors
from affixvec.paper.affix_rules import Rule, read_rule
from affixvec.paper.candidates import find_candidates
from affixvec.paper.fallback import with_fallback
from affixvec.paper.operators import fit_operators, solve
from affixvec.paper.predictions import predict
from affixvec.paper.rules import as_rules, find_rules, pairs_of
from affixvec.paper.tries import find_affixes

vocabularies = st.lists(
    st.text("abéc", min_size=1, max_size=10), min_size=1, max_size=60, unique=True
)


def plain_affixes(words, branching_factor):
    children = defaultdict(set)
    for word in words:
        for k in range(1, min(len(word), 8)):
            children["prefix", word[:k]].add(word[k])
            children["suffix", word[-k:]].add(word[-k - 1])
    return {node for node, letters in children.items() if len(letters) >= branching_factor}


def plain_rules(words, affixes, similar, min_pairs):
    rules = defaultdict(set)
    for a, b in permutations(words, 2):
        for n in range(2, min(len(a), len(b)) + 1):
            for side, shared, x, y in (
                ("suffix", a[:n] == b[:n], a[n:], b[n:]),
                ("prefix", a[-n:] == b[-n:], a[:-n], b[:-n]),
            ):
                if shared and all(not z or (side, z) in affixes for z in (x, y)) and similar(a, b):
                    rules[side, x, y].add((a, b))
    return {rule: pairs for rule, pairs in rules.items() if len(pairs) >= min_pairs}


def rules_of(counts, vectors, branching=2, frequency=0, similarity=-1, pairs=1, exclude=()):
    counts = Counts.of(counts)
    candidates = find_candidates(counts, find_affixes(counts.table["word"], branching), frequency)
    return find_rules(candidates, vectors, similarity, pairs, exclude)


@given(vocabularies, st.integers(1, 4))
def test_tries_equal_a_plain_version(words, branching_factor):
    found = find_affixes(pa.array([*words, "a1", "1a", "a-b"]), branching_factor).to_pylist()
    assert {(row["side"], row["affix"]) for row in found} == plain_affixes(words, branching_factor)


@pytest.mark.filterwarnings("ignore::affixvec.InputWarning")
@given(vocabularies, st.integers(1, 3), st.integers(1, 3), st.sampled_from([-1, 0.2]))
def test_rules_equal_a_plain_version(words, branching, min_pairs, similarity):
    matrix = np.random.default_rng(0).normal(size=(len(words), 3))
    unit = dict(zip(words, matrix / np.linalg.norm(matrix, axis=1, keepdims=True), strict=True))
    counts = {word: 1 if i % 5 == 4 else 100 for i, word in enumerate(words)}
    cut = 50e9 / sum(counts.values())
    rules, pairs = rules_of(
        counts, Vectors.of(words, matrix), branching, cut, similarity, min_pairs
    )
    found = {
        as_rules(rules)[i]: set(zip(p["a"], p["b"], strict=True)) for i, p in pairs.groupby("rule")
    }
    frequent = [word for word in words if counts[word] > 1]
    affixes = plain_affixes(words, branching)
    assert found == plain_rules(
        frequent, affixes, lambda a, b: unit[a] @ unit[b] >= similarity, min_pairs
    )


@pytest.mark.parametrize("pairs", [3, 8, 40])
def test_solve_gives_the_minimum_norm_solution(pairs):
    a, b = np.random.default_rng(pairs).normal(size=(2, pairs, 8)).astype(np.float32)
    a[1] = a[0]
    np.testing.assert_allclose(solve(a, b), np.linalg.lstsq(a.astype(float), b)[0], atol=1e-5)


def test_a_planted_linear_map_is_recovered(language):
    random = np.random.default_rng(0)
    stems = [stem for stem, _ in language.pairs["small"]]
    a, planted = random.normal(size=(len(stems), 16)), np.linalg.qr(random.normal(size=(16, 16)))[0]
    vectors = Vectors.of(stems + [stem + "ik" for stem in stems], np.vstack([a, a @ planted]))
    unseen = (stems[0], stems[0] + "ik")
    rules, pairs = rules_of(
        dict.fromkeys(vectors.words, 1), vectors, 10, pairs=50, exclude=[unseen]
    )
    operators = fit_operators(pairs, vectors)
    np.testing.assert_allclose(
        operators[as_rules(rules).index(("suffix", "", "ik"))], planted, atol=1e-4
    )
    question = pd.DataFrame({"a": ["any"], "b": ["anyik"], "c": [unseen[0]]})
    assert predict(question, vectors, rules, operators).iloc[0].tolist() == [
        "<null,ik>",
        unseen[1],
        pytest.approx(1),
    ]


def test_held_out_pairs_are_dropped_in_both_directions_before_rules_are_counted(language):
    hidden = pairs_of(language.questions())
    _, all_pairs = rules_of(language.counts, language.vectors, 10, pairs=20)
    _, kept = rules_of(language.counts, language.vectors, 10, pairs=20, exclude=hidden)
    before, after = (set(zip(p["a"], p["b"], strict=True)) for p in (all_pairs, kept))
    assert before - after == before & (hidden | {(b, a) for a, b in hidden}) != set()
    with pytest.warns(affixvec.InputWarning, match="min_pairs"):
        largest = all_pairs["rule"].value_counts().max()
        assert rules_of(language.counts, language.vectors, 10, pairs=largest, exclude=hidden)[
            0
        ].empty


def test_words_with_one_vector_never_form_a_pair():
    vectors = Vectors.of(["cat", "cats", "dog", "dogs"], [[1, 0], [1, 0], [0, 1], [1, 1]])
    _, pairs = rules_of(dict.fromkeys(vectors.words, 1), vectors)
    assert set(pairs["a"]) == {"dog", "dogs"}


@pytest.mark.parametrize(
    ("a", "b", "rule"),
    [
        ("higher", "highest", Rule("suffix", "r", "st")),
        ("do", "undo", Rule("prefix", "", "un")),
        ("abxab", "abyab", Rule("suffix", "xab", "yab")),
        ("go", "went", None),
    ],
)
def test_the_rule_keeps_the_longest_stem(a, b, rule):
    assert read_rule(a, b) == rule


def test_spelling_copies_the_change_or_gives_up():
    asked = [("city", "city’s", "Dog"), ("walked", "walks", "ran")]
    assert by_spelling(pd.DataFrame(asked, columns=list("abc"))) == ["Dog's", None]


def test_fallback_applies_under_min_cosine_and_without_a_rule():
    predictions = pd.DataFrame(
        {"rule": ["r", "r", None], "prediction": ["x", "y", None], "cosine": [0.68, 0.67, np.nan]}
    )
    assert with_fallback(predictions, ["1", "2", "3"], 0.68)["answer"].tolist() == ["x", "2", "3"]


@pytest.mark.parametrize("limit", ["CANDIDATE_PAIRS", "OPERATOR_BYTES"])
def test_thresholds_that_need_too_much_are_refused(language, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(affixvec.InputError, match=r"over the limit.*raise rules\."):
        fit_operators(rules_of(language.counts, language.vectors, pairs=50)[1], language.vectors)
