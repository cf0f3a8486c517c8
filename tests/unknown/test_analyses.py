"""The analysis of unknown words by hashes, against the same done with strings."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from affixvec.core.hashing import Letters, Table
from affixvec.unknown.analyses import CHAIN, FIRST, LAST, PART, RULE, SIMILAR, START
from affixvec.unknown.ngrams import NgramModel


@given(st.lists(st.text(max_size=5), max_size=20), st.lists(st.text(max_size=5), max_size=20))
def test_a_table_of_hashes_is_a_dictionary(keys, others):
    table, asked = Table.of(Letters(keys).hashes(), np.arange(len(keys))), [*others, *keys, "\0"]
    expected = [keys.index(word) if word in keys else -1 for word in asked]
    assert table(Letters(asked).hashes()).tolist() == expected


def test_each_kind_of_analysis(model, language):
    analyser, (verb, past) = model.unknown.reader.analyser, language.pairs["past"][20]
    noun = language.pairs["small"][20][0]
    for word, kind, base in [
        (f"wu{noun}", RULE, noun),
        (f"wuwu{noun}", CHAIN, noun),
        (noun + verb, FIRST, noun),
        (noun + verb, LAST, verb),
        (f"{noun}-{verb}", PART, verb),
        (f"{past[:2]}-{past[2:]}", SIMILAR, past),
        (f"{past[:2]}y{past[2:]}", SIMILAR, past),
        (f"{past[:2]}y{past[3:]}", SIMILAR, past),
        (past[:2] + past[3:], SIMILAR, past),
        (f"{past}yyy", START, past),
    ]:
        for avoid in (-1, model.embedding.find([base])[0]):
            found = analyser(["", word], np.array([-1, avoid]))
            told = [(a["word"], a["kind"], model.embedding.words[a["base"]]) for a in found]
            assert ((1, kind, base) in told) == (avoid == -1), (word, told)


def test_ngrams_are_a_ridge_regression(language):
    words, targets = language.vectors.words[:200], language.vectors.matrix[:200]
    grams = [
        [f"<{w}>"[i : i + n] for n in range(3, 7) for i in range(len(w) + 3 - n)] for w in words
    ]
    every = sorted(set().union(*grams))
    x = np.array([[own.count(gram) for gram in every] for own in grams], float)
    x = x[:, x.sum(axis=0) > 1]
    rarity = np.log1p(len(words) / x.sum(axis=0))
    x = x * rarity / np.sqrt(x @ rarity**2)[:, None]
    expected = x @ x.T @ np.linalg.solve(x @ x.T + 2 * np.eye(len(x)), targets)
    found = NgramModel.fit(words, targets, 2)(words)[0]
    assert np.linalg.norm(found - expected) < 0.05 * np.linalg.norm(expected)
