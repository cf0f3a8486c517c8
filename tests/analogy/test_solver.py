"""The method `affixvec`, on the planted language."""

import numpy as np
import pytest

import affixvec
from affixvec.analogy.softmax import fit_softmax
from affixvec.core.arrays import unit
from affixvec.evaluation.ablation import ablate
from affixvec.morphology.edits import Edit, align
from affixvec.morphology.lexicon import _by_affix
from affixvec.morphology.ridge import STRENGTHS, fit_operator
from affixvec.paper.rules import pairs_of


def accuracy(model, questions, method="affixvec"):
    return np.mean(
        [
            a in d
            for a, d in zip(model.analogies(questions, method), questions["answers"], strict=True)
        ]
    )


@pytest.mark.parametrize("pairs", [12, 60])
def test_the_closed_form_equals_leaving_each_pair_out(pairs):
    random = np.random.default_rng(0)
    a = unit(random.normal(size=(pairs, 20)))
    b = unit(a + a @ random.normal(size=(20, 20)) / 8 + 0.2 + random.normal(size=a.shape) / 10)

    def left_out(strength, i):
        x, y = np.delete(a, i, 0), np.delete(b - a, i, 0)
        centred = x - x.mean(axis=0)
        w = np.linalg.solve(centred.T @ centred + strength * np.eye(20), centred.T @ y)
        return unit(a[i] + y.mean(axis=0) + (a[i] - x.mean(axis=0)) @ w) @ b[i]

    quality, strength = max((np.mean([left_out(s, i) for i in range(pairs)]), s) for s in STRENGTHS)
    assert fit_operator(a, b)[-2:] == pytest.approx((strength, quality), abs=1e-4)


def test_softmax_recovers_planted_weights():
    random, planted = np.random.default_rng(0), np.array([2.0, -1.0, 0.0])
    features = random.normal(size=(4000, 5, 3))
    right = (features @ planted + random.gumbel(size=(4000, 5))).argmax(axis=1)[
        :, None
    ] == np.arange(5)
    np.testing.assert_allclose(
        fit_softmax(features, np.ones_like(right), right, np.zeros(3)), planted, atol=0.1
    )


def test_families_merge_variants_and_split_homographs(model):
    rules = model.rules.query("method == 'affixvec' and pairs > 20")
    homes = rules.groupby("rule")["family"].agg(set)
    assert homes["<null,n>"] == homes["<null,on>"]
    assert len(homes["<null,ik>"]) == 2
    assert {"<o,ö>…<null,y>", "<null,ce>…<null,x>"} <= set(homes.index)
    assert rules["quality"].between(0.9, 1).all()


def test_planted_questions_are_answered_with_their_pairs_held_out(language):
    questions = language.questions()
    hidden = pairs_of(questions)
    model = affixvec.fit(language.vectors, counts=language.counts, exclude_pairs=hidden)
    families, lexicon = model.ranker.families, model.ranker.families.lexicon
    assert not hidden & {
        (lexicon.words[a], lexicon.words[b])
        for f in families
        for a, b in zip(f.a, f.b, strict=True)
    }
    assert accuracy(model, questions) == 1 > accuracy(model, questions, "spelling")


def test_irregular_examples_and_answers_need_no_fallback(model, language):
    regular, (first, second, *_) = language.pairs["past"][0], language.irregular
    questions = [(*first, regular[0]), (*regular, first[0]), (*first, second[0])]
    answers = model.ranker.answer(model.embedding, questions)
    assert [(a.answer, a.fallback) for a in answers] == [
        (pair[1], False) for pair in (regular, first, second)
    ]


def test_words_without_vectors_are_answered_by_spelling(model, language):
    assert model.analogy(*language.pairs["plural"][0], "Zozoza") == "Zozozan"
    assert model.analogy("city", "city's", language.pairs["plural"][0][0]).endswith("'s")
    assert model.analogy("123", "456", "789") is None


def test_other_relations_go_to_cosmul(model, language):
    stems = [stem for stem, _ in language.pairs["small"]]
    questions = [tuple(stems[i : i + 3]) for i in range(60)]
    answers = model.ranker.answer(model.embedding, questions)
    plain = [
        (a.answer, b)
        for a, b in zip(answers, model.analogies(questions, "cosmul"), strict=True)
        if a.fallback
    ]
    assert plain and all(ours == cosmul for ours, cosmul in plain)


def test_ablation_takes_each_source_away(model, language):
    questions = language.questions()
    questions.loc[:9, "c"] = [f"zozo{letter}" for letter in "bdfghjklmp"]
    questions["answers"] = [
        [c + "ik"] if c.startswith("zozo") else d for c, d in questions[["c", "answers"]].to_numpy()
    ]
    table = ablate(model.ranker, model.embedding, questions)
    assert table["correct"]["vectors"] == len(questions) - 10
    assert table["correct"]["spelling"] < table["correct"]["everything"] == len(questions)
    assert (table["low"] <= table["accuracy"]).all() and (table["accuracy"] <= table["high"]).all()


def test_resemblance_is_about_the_joint():
    assert Edit(new_end="er").resembles(Edit(end="y", new_end="ier"))
    assert not Edit(new_end="er").resembles(Edit(new_end="est"))


def test_held_out_pairs_do_not_count_toward_a_rule(model, language):
    lexicon, pairs = model.ranker.families.lexicon, language.pairs["negative"]
    assert not any(edit and edit.new_start == "wu" for edit in _by_rules(lexicon, pairs[3:]))
    assert any(edit and edit.new_start == "wu" for edit in _by_rules(lexicon, pairs[30:]))


def _by_rules(lexicon, hidden):
    return [
        align(*(lexicon.words[i] for i in sorted(pair)))[0]
        for pair in _by_affix(lexicon.vectors, hidden)
    ]
