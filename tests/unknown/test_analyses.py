"""The analysis of unknown words by hashes, against the same done with strings."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from affixvec.core.hashing import Letters, Table
from affixvec.unknown.analyses import CHAIN, END, FIRST, LAST, RULE, SLIP, START
from affixvec.unknown.constants import CONSTANTS
from affixvec.unknown.network import Network
from affixvec.unknown.ngrams import NgramModel
from affixvec.unknown.variants import find_phrases, find_slips


@given(st.lists(st.text(max_size=5), max_size=20), st.lists(st.text(max_size=5), max_size=20))
def test_a_table_of_hashes_is_a_dictionary(keys, others):
    table, asked = Table.of(Letters(keys).hashes(), np.arange(len(keys))), [*others, *keys, "\0"]
    expected = [keys.index(word) if word in keys else -1 for word in asked]
    assert table(Letters(asked).hashes()).tolist() == expected


def test_each_kind_of_analysis(model, language):
    sources, (verb, past) = model.unknown.sources, language.pairs["past"][20]
    noun = language.pairs["small"][20][0]
    for word, kind, base in [
        (f"wu{noun}", RULE, noun),
        (f"wuwu{noun}", CHAIN, noun),
        (noun + verb, FIRST, noun),
        (noun + verb, LAST, verb),
        (f"{past[:2]}y{past[2:]}", SLIP, past),
        (f"{past}yyz", START, past),
        (f"yyz{past[1:]}", END, past),
    ]:
        for avoid in (-1, model.embedding.find([base])[0]):
            found = sources(["x", word], np.zeros(2, bool), np.array([-1, avoid])).analyses
            bases = sources.known.words(found.base, model.embedding)
            told = list(zip(found.word, found.kind, bases, strict=True))
            assert ((1, kind, base) in told) == (avoid == -1), (word, told)


@given(st.integers(0, 1599), st.integers(0, 4), st.integers(0, 2), st.text("aokz", max_size=2))
def test_slips_are_the_known_words_one_step_away(model, row, at, cut, new):
    known, words = model.unknown.fitted.known, model.embedding.words
    word = words[row][:at] + new + words[row][at + cut :]
    splits, alphabet = [(word[:i], word[i:]) for i in range(len(word) + 1)], set("".join(words))
    near = {a + c + b[k:] for a, b in splits for k in (0, 1) for c in ["", *alphabet]}
    near |= {a + b[:2][::-1] + b[2:] for a, b in splits}
    near = near & set(words) if len(word) > 3 else set()
    letters = Letters([word])
    found = set(known.words(find_slips(known, letters, letters.words).base, model.embedding))
    if word not in words and not any(3 * letter in word for letter in word):
        assert found <= near and len(found) == min(len(near), CONSTANTS.slips)


def test_a_joined_phrase_is_taken_apart(model, language):
    known, parts = model.unknown.fitted.known, [stem for stem, _ in language.pairs["past"][:3]]
    letters = Letters(["yyyyyyyy", "".join(parts)])
    (word,), (rows,) = find_phrases(known, letters, letters.words)
    assert word == 1 and known.words(rows[rows >= 0], model.embedding) == parts[::-1]


def test_ngrams_are_a_ridge_regression(language):
    words, targets = language.vectors.words[:200], language.vectors.matrix[:200]
    grams = [
        [f"<{w}>"[i : i + n] for n in range(2, 6) for i in range(len(w) + 3 - n)] for w in words
    ]
    every = sorted(set().union(*grams))
    x = np.array([[own.count(gram) for gram in every] for own in grams], float)
    x = x[:, x.sum(axis=0) > 1]
    rarity = np.log1p(len(words) / x.sum(axis=0))
    x = x * rarity / np.sqrt(x @ rarity**2)[:, None]
    expected = x @ x.T @ np.linalg.solve(x @ x.T + 2 * np.eye(len(x)), targets)
    found = NgramModel.fit(words, targets, 2)(words)[0]
    assert np.linalg.norm(found - expected) < 0.05 * np.linalg.norm(expected)


def test_the_network_learns_what_is_not_linear_and_ignores_a_constant():
    x, y = np.random.default_rng(0).normal(size=(2, 2000))
    features, wanted = {"x": 10 * x + 50, "y": y, "same": np.ones(2000)}, np.abs(x) - y
    network = Network.fit(features, lambda scores: scores - wanted)
    assert np.abs(network(features | {"same": np.zeros(2000)}) - wanted).mean() < 0.05
