"""Which language the vectors are in, and frequencies under their real spellings."""

import numpy as np
import pytest
import wordfreq

import affixvec
from affixvec.core.frequencies import frequencies_for, from_wordfreq
from affixvec.core.language import choose_language, wordlist_for
from affixvec.core.vectors import Vectors
from affixvec.corpus.tokens import count_corpus
from affixvec.evaluation.coverage import suits
from affixvec.evaluation.hidden_words import hide

pytestmark = pytest.mark.filterwarnings("ignore::affixvec.InputWarning")


def top(language, number=3000):
    return wordfreq.top_n_list(language, number, "small")


def embedding(words):
    return Vectors.of(words, np.random.default_rng(0).normal(size=(len(words), 8)))


@pytest.mark.parametrize(("own", "wrong"), [("es", "pt"), ("ru", "uk"), ("de", "en")])
def test_the_language_is_inferred_and_a_wrong_one_refused(own, wrong):
    words = top(own, 20_000) + top("en", 5000)
    for vocabulary in (words, sorted(words)):
        with pytest.warns(affixvec.InputWarning, match=f"to be {own};"):
            assert choose_language(vocabulary, None) == own
        with pytest.raises(affixvec.InputError, match=f"look like {own}"):
            choose_language(vocabulary, wrong)


def test_languages_without_a_list_are_refused_with_the_ways_out(language):
    assert [wordlist_for(tag) for tag in ("pt-BR", "no", "sr", "hr")] == ["pt", "nb", "sh", "sh"]
    for given in ("cy", "eu", "en", None):
        with pytest.raises(affixvec.InputError, match=r"`counts`.*`sorted_by_frequency`"):
            affixvec.fit(language.vectors, given)


def test_row_order_gives_frequencies_like_wordfreqs(language):
    words = wordfreq.top_n_list("en", 100_000)
    found, true = frequencies_for(words, None, True), from_wordfreq("en")
    sample = [word for word in words[100::500] if word.isalpha()]
    np.testing.assert_allclose(found.listed(sample), true.listed(sample), rtol=0.35)
    with pytest.raises(affixvec.InputError, match="alphabetical"):
        frequencies_for(sorted(words), None, True)
    model = affixvec.fit(language.vectors, sorted_by_frequency=True)
    (a, b), (c, d) = language.pairs["plural"][:2]
    assert model.analogy(a, b, c) == d


@pytest.mark.parametrize(
    ("code", "word"),
    [("tr", "İyi"), ("tr", "Irmak"), ("ro", "şi"), ("sr", "кућа"), ("fr", "c'est"), ("fr", "2019")],
)
def test_words_are_looked_up_as_wordfreq_stores_them(code, word):
    expected = 1e9 * wordfreq.word_frequency(word, code)
    found = from_wordfreq(wordlist_for(code)).frequency([word])[0]
    assert expected > 0 and found == pytest.approx(expected, rel=0.02)


def test_the_list_is_spelled_as_the_vectors_are():
    greek = from_wordfreq("el").words
    assert "λόγος" in greek and not any(word.endswith("σ") for word in greek if len(word) > 1)
    assert "кућа" in from_wordfreq("sh", ["Кућа"])
    german = from_wordfreq("de", ["groß", *top("de")])
    assert german["groß"] == pytest.approx(1e9 * wordfreq.word_frequency("groß", "de"), rel=0.01)
    assert german["gross"] < german["groß"] / 10


@pytest.mark.parametrize("given", ["tr", None])
def test_the_tokenizer_lowers_by_the_languages_rule(tmp_path, given):
    (tmp_path / "tr").write_text("İYİ I\u0307yi IRMAK ırmak kırlar", "utf-8")
    assert dict(count_corpus(tmp_path, language=given)) == {"iyi": 2, "ırmak": 2, "kırlar": 1}
    (tmp_path / "tr").write_text("IT İstanbul ΟΔΟΣ", "utf-8")
    assert set(count_corpus(tmp_path)) == {"it", "istanbul", "οδος"}


def test_unlisted_is_not_rare():
    words = ["'s", "2010", "U.S.", "well-known", "xqzzyk", "walk", "hatless"]
    assert from_wordfreq("en").is_rare(words, 100).tolist() == [False] * 6 + [True]


def test_words_can_be_hidden_from_a_list_that_ends_early():
    seen, left, band = hide(embedding(top("el", 40_000)), from_wordfreq("el"), 1000, 100)
    assert min(len(seen), len(band)) > 5000 and not left.listed(band.words).any()


def test_a_set_in_another_language_is_left_out():
    rated = top("en", 9000)[::10]
    assert suits(rated, embedding(top("en", 2000)), "rw")
    with pytest.warns(affixvec.InputWarning, match="left out rw"):
        assert not suits(rated, embedding(top("ru", 20_000) + top("en", 2000)), "rw")


def test_a_rare_spelling_does_not_replace_a_frequent_words_count():
    plain, dotted = (from_wordfreq("en", words) for words in (["it"], ["it", "İt"]))
    assert dotted["it"] == plain["it"] > 1e6
