import csv

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

import affixvec
from affixvec.core.arrays import unit
from affixvec.core.vectors import Vectors
from affixvec.errors import InputError
from affixvec.evaluation.answers import judge, tabulate
from affixvec.evaluation.categories import groups_of, plain_name
from affixvec.evaluation.coverage import check_coverage, cover
from affixvec.evaluation.scores import interval, score
from affixvec.evaluation.tasks import relations
from affixvec.formats.relations import read_relations
from affixvec.formats.spreadsheet import write_csv
from affixvec.formats.typeset import latex, markdown


def judged(questions, answers, words, matrix=None):
    vectors = Vectors.of(words, np.eye(len(words)) if matrix is None else matrix)
    return judge(cover(questions, vectors), {("m", "paper"): pd.DataFrame({"answer": answers})})


def asking(*lines):
    rows = [(None, *line.split()[:3], line.split()[3:]) for line in lines]
    return pd.DataFrame(rows, columns=["section", "a", "b", "c", "answers"])


@pytest.mark.filterwarnings("ignore::affixvec.InputWarning")
def test_msrs_sample_output_scores_as_published(shared):
    questions = affixvec.read_analogies(shared / "msr/word_relationship.questions")
    answers = (shared / "msr/sample.output").read_text().split()
    row = score(tabulate({"e": judged(questions, answers, ["x"])}, ["e"]), questions).iloc[0]
    assert row["accuracy"] == 0.1275
    assert [round(100 * row[part], 1) for part in ("adjectives", "nouns", "verbs")] == [
        9.2,
        11.1,
        17.4,
    ]


@pytest.mark.filterwarnings("ignore::affixvec.InputWarning")
def test_the_untagged_msr_file_gets_the_original_tags(shared):
    tagged = affixvec.read_analogies(shared / "msr")
    pd.testing.assert_frame_equal(affixvec.read_analogies(shared / "msr/MSR-syntax.txt"), tagged)


def test_unanswered_is_wrong_and_coverage_needs_all_four_words(language):
    questions = asking("a b c d", "a b c d", "a b c x", "a b x d", "a b c x d")
    table = judged(
        questions, ["twin", None, "X", None, "d"], [*"abcd", "twin"], np.eye(4)[[0, 1, 2, 3, 3]]
    )
    row = score(tabulate({"e": table}, ["e"]), questions).iloc[0]
    assert row["questions":"accuracy_covered"].tolist() == [5, 3, 2, 2 / 5, 1 / 3]


def test_the_hybrid_turns_to_its_second_only_for_missing_question_words():
    questions = asking("a b c d", "a b e d")
    tables = {
        "x": judged(questions, [None, "1"], list("abc")),
        "y": judged(questions, ["2", "3"], list("abcde")),
    }
    assert tabulate(tables, ["x+y"])["answer"].fillna("-").tolist() == ["-", "3"]


def test_intervals_resample_whole_pairs():
    correct = np.arange(400) % 2 == 0
    ((low, high),) = interval(correct[None], np.arange(400))
    assert (low, high) == pytest.approx((0.451, 0.549), abs=0.01)  # the binomial interval
    repeated = interval(np.tile(correct, 10)[None], np.tile(np.arange(400), 10))
    np.testing.assert_allclose(repeated, [[low, high]])


def test_vectors_that_match_no_question_are_an_error_with_examples():
    questions, vectors = asking("a b c d"), Vectors.of(["a_NOUN", "b_NOUN"], np.eye(2))
    with pytest.raises(affixvec.InputError, match=r"few words match.*'a'.*a_NOUN"):
        check_coverage(cover(questions, vectors), questions, vectors, "set")


def test_words_stay_text_in_a_spreadsheet(tmp_path):
    risky, plain = (
        ["=1+1", "-ing", "@x", "+", "007", "1e3", "1/2", "TRUE"],
        ["walk", "null", "e", "a=b"],
    )
    write_csv(pd.DataFrame({"word": risky + plain, "cosine": -0.5}), tmp_path / "t.csv")
    rows = list(csv.reader((tmp_path / "t.csv").read_text().splitlines()))[1:]
    assert rows == [[f"'{word}", "-0.5"] for word in risky] + [[word, "-0.5"] for word in plain]


def test_words_are_escaped_in_latex_and_markdown():
    table = pd.DataFrame({"a_b": [r"\input{x}", "<null,s>|50%"]})
    assert r"\textbackslash{}input\{x\} \\" in latex(table, "")
    assert r"\textless{}null,s\textgreater{}\textbar{}50\% \\" in latex(table, "")
    assert r"| \<null,s\>\|50% |" in markdown(table)


@pytest.mark.parametrize("method", ["cosadd", "cosmul", "pairdirection"])
def test_relations_against_the_formulas_written_out(method, tmp_path):
    random = np.random.default_rng(0)
    rows = dict(zip("abcdefghijklmnop", unit(random.normal(size=(16, 5))), strict=True))
    formula = {
        "cosadd": lambda a, b, c, d: d @ (b - a + c),
        "cosmul": lambda a, b, c, d: (d @ b + 1) * (d @ c + 1) / (d @ a + 1.002),
        "pairdirection": lambda a, b, c, d: unit(b - a) @ unit(d - c),
    }[method]
    pairs, ratings = ["ef", "gh", "ij", "kl", "mn", "op"], random.normal(size=6).round(1)
    scores = [
        sum(formula(*map(rows.get, example + pair)) for example in ("ab", "cd")) for pair in pairs
    ]
    (tmp_path / "subcategories-paradigms.txt").write_text("1, a, KIND, Name, a:b, c:d, zz:a\n")
    (tmp_path / "Testing").mkdir()
    lines = [f' {r} "{c}:{d}"' for r, (c, d) in zip(ratings, pairs, strict=True)]
    (file := tmp_path / "Testing/GoldRatings-1a.txt").write_text(
        "\r\n".join(["#", *lines, '1 "zz:a"'])
    )
    found = relations(Vectors.of(list(rows), list(rows.values())), read_relations(tmp_path), method)
    assert found[1:] == pytest.approx((spearmanr(scores, ratings).statistic, 6 / 7))
    file.write_text("a:b 5")
    with pytest.raises(InputError, match="expected a rating"):
        read_relations(tmp_path)


@pytest.mark.parametrize(
    ("section", "name"),
    [
        ("VB_VBD", "verbs: base → past tense"),
        ("gram1-adjective-to-adverb", "adjective to adverb"),
        ("I02 [noun - plural_irreg]", "I02 [noun - plural irregular]"),
        ("N;GEN;PL", "noun genitive plural"),
    ],
)
def test_categories_have_plain_names(section, name):
    assert plain_name(section) == name


def test_subtotals():
    assert groups_of(["family", "gram1-a", "family"]) == ["semantic", "syntactic", "semantic"]
    assert groups_of(["I01 [a]", "D10 [b]", "Dogs"]) == ["inflection", "derivation", "other"]
