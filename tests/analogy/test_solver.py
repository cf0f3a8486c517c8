"""The method `affixvec`, on the planted language."""

import numpy as np
import pandas as pd
import pytest
from planted import Inflected

import affixvec
from affixvec.core.arrays import unit
from affixvec.evaluation.ablation import ablate
from affixvec.morphology.constants import CONSTANTS
from affixvec.morphology.edits import Edit
from affixvec.morphology.ridge import fit_operator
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

    axes = np.linalg.qr(random.normal(size=(20, 8)))[0]
    operator = fit_operator(a, b, axes)

    def predicted(strength, i, seen):
        x, y = a[seen] @ axes, (b - operator.kept * a)[seen]
        centred = x - x.mean(axis=0)
        w = np.linalg.solve(centred.T @ centred + strength * np.eye(8), centred.T @ y)
        return unit(operator.kept * a[i] + y.mean(axis=0) + (a[i] @ axes - x.mean(axis=0)) @ w)

    quality, strength = max(
        (np.mean([predicted(s, i, np.arange(pairs) != i) @ b[i] for i in range(pairs)]), s)
        for s in CONSTANTS.operator_penalties
    )
    assert operator[-2:] == pytest.approx((strength, quality), abs=1e-4)
    found = unit(operator.kept * a[0] + a[0] @ axes @ operator.weights + operator.bias)
    assert found == pytest.approx(predicted(strength, 0, slice(None)), abs=1e-4)


def test_families_merge_the_spellings_of_one_change(model):
    rules = model.rules.query("method == 'affixvec' and pairs > 20")
    homes = rules.groupby("rule")["family"].agg(set)
    assert homes["<null,n>"] == homes["<null,on>"] != homes["<null,ik>"]
    assert {"<o,ö>…<null,y>", "<null,ce>…<null,x>"} <= set(homes.index)
    assert rules["quality"].between(0.85, 1).all()


def test_planted_questions_are_answered_with_their_pairs_held_out(language):
    questions = language.questions()
    hidden = pairs_of(questions)
    model = affixvec.fit(language.vectors, counts=language.counts, exclude_pairs=hidden)
    words, links = model.lexicon.listed.words, model.lexicon.links
    linked = {(words[a], words[b]) for a, b in zip(links.a, links.b, strict=True)}
    assert not hidden & (linked | {pair[::-1] for pair in linked})
    assert accuracy(model, questions) == 1 > accuracy(model, questions, "spelling")


def test_irregular_examples_and_answers_need_no_fallback(model, language):
    regular, (first, second, *_) = language.pairs["past"][0], language.irregular
    questions = [(*first, regular[0]), (*regular, first[0]), (*first, second[0])]
    found = model.ranker.solve(pd.DataFrame(questions, columns=list("abc")))
    assert found["answer"].tolist() == [regular[1], first[1], second[1]]
    assert not found["fallback"].any()


def test_candidates_are_probabilities_with_the_answer_first(model, language):
    (a, b), (c, d) = language.pairs["plural"][:2]
    words, p = zip(*model.candidates(a, b, c, top=3), strict=True)
    assert words[0] == d and len(set(words)) == 3
    assert p[0] > 0.8 and sorted(p, reverse=True) == list(p) and sum(p) < 1


def test_a_question_gets_the_same_probabilities_alone_as_among_others(model, language):
    asked = list(language.questions()[["a", "b", "c"]][::7].itertuples(index=False, name=None))
    alone = pd.concat(model.ranker.candidates([question], 3) for question in asked)
    together = model.ranker.candidates(asked, 3)
    np.testing.assert_allclose(alone["probability"], together["probability"], atol=1e-4)


def test_a_unimorph_table_gives_seeded_questions_with_every_allowed_answer(tmp_path):
    planted, tags = (
        Inflected(60),
        [f"N;{case};SG" for case in ("NOM", "GEN", "ACC", "DAT", "INS", "VOC")],
    )
    lines = [
        f"{p[0]}\t{form}\t{tag}\n"
        for p in planted.paradigms
        for form, tag in zip(p, tags, strict=True)
    ]
    (tmp_path / "t.tsv").write_text("".join(lines), "utf-8")
    with pytest.warns(affixvec.InputWarning, match="drew the questions"):
        first, again = (affixvec.read_analogies(tmp_path / "t.tsv") for _ in range(2))
    pd.testing.assert_frame_equal(first, again)
    paradigm = {form: forms for forms in planted.paradigms for form in forms}
    assert len(first) == 3000 and first["answers"].map(len).max() == 2
    for _, a, b, c, answers in first.to_numpy():
        assert paradigm[a] is paradigm[b] is not paradigm[c] and c not in answers
        assert set(answers) == {d for x, d in zip(paradigm[b], paradigm[c], strict=True) if x == b}


def test_words_without_vectors_are_answered_by_spelling(model, language):
    assert model.analogy(*language.pairs["plural"][0], "Zozoza") == "Zozozan"
    assert model.analogy("city", "city's", language.pairs["plural"][0][0]).endswith("'s")
    assert model.analogy("123", "456", "789") is None


def test_other_relations_go_to_cosmul(model, language):
    stems = [stem for stem, _ in language.pairs["small"]]
    questions = [tuple(stems[i : i + 3]) for i in range(60)]
    found = model.ranker.solve(pd.DataFrame(questions, columns=list("abc")))
    assert found["fallback"].mean() > 0.9  # a few stems differ by one letter, as forms do
    assert (found["answer"] == model.analogies(questions, "cosmul"))[found["fallback"]].all()


def test_ablation_takes_each_source_away(model, language):
    questions = language.questions()
    questions.loc[:9, "c"] = [f"zozo{letter}" for letter in "bdfghjklmp"]
    questions["answers"] = [
        [c + "ik"] if c.startswith("zozo") else d for c, d in questions[["c", "answers"]].to_numpy()
    ]
    table = ablate(model.ranker, questions)
    assert table["correct"]["vectors"] == len(questions) - 10
    assert table["correct"]["spelling"] < table["correct"]["everything"] == len(questions)
    assert (table["low"] <= table["accuracy"]).all() and (table["accuracy"] <= table["high"]).all()


def test_resemblance_is_about_the_joint():
    assert Edit(new_end="er").resembles(Edit(end="y", new_end="ier"))
    assert not Edit(new_end="er").resembles(Edit(new_end="est"))
