"""The search and the baselines, against gensim and against the formulas written out."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from affixvec.analogy.baselines import solve_baselines
from affixvec.core.arrays import unit
from affixvec.core.search import nearest
from affixvec.core.vectors import Vectors
from affixvec.corpus.count_vectors import count_vectors


def sample(matrix, questions=150):
    words = [f"w{i}" for i in range(len(matrix))]
    random = np.random.default_rng(1)
    abc = np.array([random.choice(40, 3, replace=False) for _ in range(questions)]) * (
        len(matrix) // 40
    )
    return Vectors.of(words, matrix), abc, pd.DataFrame(np.array(words)[abc], columns=list("abc"))


@pytest.fixture(scope="module")
def large():
    """More entries than one thread's stripe, so that merging and skipping are exercised."""
    return sample(np.random.default_rng(0).normal(size=(40_000, 20)))


def written_out(matrix, abc, formula):
    units = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    answers = []
    for question in abc:
        with np.errstate(invalid="ignore"):
            scores = formula(units, *units[question])
        scores[question] = -np.inf
        answers.append(f"w{scores.argmax()}")
    return answers


def test_cosadd_and_cosmul_give_gensims_answers(large):
    vectors, _, questions = large
    found = solve_baselines(vectors, questions, ["cosadd", "cosmul"], epsilon=1e-6)
    keyed = vectors.to_gensim()
    for method, peer in (("cosadd", keyed.most_similar), ("cosmul", keyed.most_similar_cosmul)):
        assert found[method] == [
            peer([b, c], [a], topn=1)[0][0] for a, b, c in questions.to_numpy()
        ]


FORMULAS = {
    "cosmul": lambda x, a, b, c: (1 + x @ b) / 2 * (1 + x @ c) / 2 / ((1 + x @ a) / 2 + 0.001),
    "pairdirection": lambda x, a, b, c: (x - c) @ (b - a) / np.linalg.norm(x - c, axis=1),
}


@pytest.mark.parametrize("method", FORMULAS)
def test_baselines_follow_their_formulas(large, method):
    vectors, abc, questions = large
    assert solve_baselines(vectors, questions)[method] == written_out(
        vectors.matrix, abc, FORMULAS[method]
    )


def test_sparse_search_equals_dense_search():
    random = np.random.default_rng(0)
    matrix = (random.random((2000, 200)) * (random.random((2000, 200)) < 0.1)).astype(np.float32)
    dense, abc, questions = sample(matrix)
    sparse = count_vectors(dense.words, csr_array(matrix), "none", 0)
    assert not sparse.dense
    unshifted = written_out(matrix, abc, lambda x, a, b, c: (x @ b) * (x @ c) / (x @ a + 0.01))
    assert solve_baselines(sparse, questions) == solve_baselines(dense, questions) | {
        "cosmul": unshifted
    }


@given(st.integers(1, 12), st.integers(0, 1000))
def test_nearest_equals_a_full_sort(large, k, seed):
    vectors, targets = large[0], np.random.default_rng(seed).normal(size=(3, 20))
    order = np.argsort(-unit(targets) @ unit(vectors.matrix).T, axis=1)
    assert (
        nearest(vectors, targets, order[:, 1:2], k).entries.tolist()
        == np.delete(order, 1, 1)[:, :k].tolist()
    )


def test_results_do_not_depend_on_the_cores(large, monkeypatch):
    found = []
    for cores in "12":
        monkeypatch.setenv("OMP_NUM_THREADS", cores)
        found.append(nearest(large[0], large[0].matrix[:200], k=3))
    np.testing.assert_array_equal(*found)


def test_question_words_are_excluded_in_every_spelling():
    rows = {
        "a": [1, 0, 0],
        "b": [0, 1, 0],
        "c": [0, 0, 1],
        "C": [0, 1, 1.1],
        "twin": [0, 1, 0],
        "d": [1, 1, 1],
    }
    questions = pd.DataFrame({"a": ["a", "a"], "b": ["B", "b"], "c": ["c", "missing"]})
    found = solve_baselines(Vectors.of(list(rows), list(rows.values())), questions)
    del found["spelling"]
    assert list(found.values()) == [["d", None]] * 3


def test_cosadd_by_queries_agrees_with_cosadd_by_words():
    """The first serves questions that share few words, the second all the others."""
    random = np.random.default_rng(0)
    vectors = Vectors.of([f"w{i}" for i in range(500)], random.normal(size=(500, 8)))
    questions = pd.DataFrame(random.choice(vectors.words, (60, 3)), columns=list("abc"))
    alone, both = (
        solve_baselines(vectors, questions, m) for m in (["cosadd"], ["cosadd", "cosmul"])
    )
    assert alone["cosadd"] == both["cosadd"]
