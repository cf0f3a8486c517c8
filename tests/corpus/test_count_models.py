import math
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import chi2_contingency

from affixvec.core.vectors import Vectors
from affixvec.corpus.cooccurrence import count_contexts
from affixvec.corpus.count_vectors import count_vectors, weigh
from affixvec.evaluation import tasks
from affixvec.evaluation.comparison import agreement

COUNTS = np.array([[10, 0, 1], [2, 7, 3], [0, 1, 20]], np.uint32)


@given(
    st.lists(st.text("abcx", min_size=1, max_size=9), max_size=6), st.integers(1, 4), st.booleans()
)
def test_cooccurrences_equal_a_plain_count(tmp_path_factory, lines, window, positions):
    path = tmp_path_factory.mktemp("t") / "tokens"
    path.write_text("".join(" ".join(line) + "\n" for line in lines))
    offsets, expected = [k for k in range(-window, window + 1) if k], Counter()
    for line in lines:
        for i, word in enumerate(line):
            for slot, k in enumerate(offsets):
                if 0 <= i + k < len(line) and "x" not in (word, line[i + k]):
                    expected[
                        "abc".index(word), 3 * slot * positions + "abc".index(line[i + k])
                    ] += 1
    assert dict(count_contexts(path, pa.array(list("abc")), window, positions).todok()) == expected


def test_ppmi_by_hand():
    weights = weigh(csr_array(COUNTS), "ppmi").toarray()
    assert weights[0, 0] == pytest.approx(math.log((10 / 44) / (11 / 44 * 12 / 44)))
    assert weights[1, 1] == pytest.approx(math.log((7 / 44) / (12 / 44 * 8 / 44)))
    assert weights[0, 2] == weights[0, 1] == 0


def test_llr_equals_scipys_g_test():
    weights = weigh(csr_array(COUNTS), "llr").toarray()
    g = chi2_contingency([[7, 5], [1, 31]], correction=False, lambda_="log-likelihood").statistic
    assert weights[1, 1] == pytest.approx(g)
    assert weights[1, 2] == 0  # rarer than chance


@pytest.fixture(params=["none", "svd", "nmf"])
def topics(request):
    """Ninety words in three topics, each topic with its own contexts."""
    rates = 0.05 + 3 * (np.arange(90)[:, None] % 3 == np.arange(60) % 3)
    counts = csr_array(np.random.default_rng(0).poisson(rates).astype(np.uint32))
    return count_vectors([f"w{i}" for i in range(90)], weigh(counts, "ppmi"), request.param, 3)


def test_categories_find_planted_topics(topics):
    words = pd.DataFrame({"word": [f"w{i}" for i in range(100)], "category": np.arange(100) % 3})
    assert tasks.categories(topics, words) == ("purity", 1, 0.9)
    assert tasks.categories(
        topics, words.assign(category=np.arange(100) // 30)
    ).score == pytest.approx(1 / 3)


def test_synonyms_count_unknown_words_as_wrong(topics):
    choices = [["w3", "w1", "w2"], ["w1", "w3", "w2"], ["x", "y", "z"], ["w3", "w1", "y"]]
    assert tasks.synonyms(topics, pd.DataFrame({"word": "w0", "choices": choices})) == (
        "accuracy",
        0.5,
        0.5,
    )


def test_preferences_follow_the_verbs_typical_nouns(topics):
    rows = [(f"w{v}", f"w{n}", float(v == n % 3)) for v in range(3) for n in range(3, 90)]
    result = tasks.preferences(topics, pd.DataFrame(rows, columns=["a", "b", "rating"]))
    assert result.score == pytest.approx(
        math.sqrt(2 / 3), abs=0.01
    )  # the most that two ranks allow


def test_similarity_equals_gensims(tmp_path):
    random = np.random.default_rng(0)
    vectors = Vectors.of([f"w{i}" for i in range(30)], random.normal(size=(30, 5)))
    ratings = pd.DataFrame(
        {"a": "w0", "b": [f"w{i}" for i in range(1, 41)], "rating": random.integers(5, size=40)}
    )
    ratings.to_csv(tmp_path / "r", sep="\t", header=False, index=False)
    _, rho, unknown = vectors.to_gensim().evaluate_word_pairs(tmp_path / "r")
    assert tasks.similarity(vectors, ratings)[1:] == pytest.approx(
        (rho.statistic, 1 - unknown / 100)
    )


def test_agreement_is_over_the_questions_that_both_cover():
    table = pd.DataFrame(
        {
            "embedding": list("xxxxxyyyyy"),
            "method": "cosadd",
            "protocol": "paper",
            "correct": np.array([1, 1, 1, 0, 1, 1, 0, 0, 0, 0], bool),
            "covered": np.arange(10) < 9,
        }
    )
    assert agreement({"t": table}).iloc[0].tolist() == [
        "t",
        "cosadd",
        "x",
        "y",
        4,
        0.25,
        0.25,
        0.5,
        0,
    ]
