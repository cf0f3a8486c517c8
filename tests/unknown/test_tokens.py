"""Tokens as running text has them, and what users do with their vectors."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from planted import DIMENSIONS

import affixvec
from affixvec.cli import main
from affixvec.core.arrays import unit
from affixvec.evaluation.disguises import measure_disguises

JUNK = "yxqwycnqxe"


@pytest.fixture(scope="module")
def words(language):
    return [form for _, form in language.pairs["past"][20:30]]


@pytest.mark.parametrize(
    "pattern", ["#{}", '"{}"', "({})", "{}\n", " {},", "{}'s", "l’{}", "{}\xad", "@{}…", "**{}**"]
)
def test_marks_and_clitics_leave_the_word_its_vector(model, words, pattern):
    tokens = [pattern.format(word) for word in words]
    np.testing.assert_allclose(model.vectors(tokens), model.vectors(words), atol=1e-6)
    told = model.explain(tokens[0])
    assert (told.known, told.base) == (False, words[0]) and 0.7 < told.confidence < 1


def test_other_spellings_and_phrases(model, words):
    a, b = words[:2]
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in a)
    for token in wide, f"{a[:3]}-{a[3:]}", a[:2] + a[1] * 30 + a[2:], a + a[-1] * 4:
        assert model.similar(token, 1)[0][0] == a
    for token in f"#{a.title()}{b.title()}", f"{a}_{b}", f"{a}/{b}", f"#{a}{b}":
        assert [part.lower() for part in model.explain(token).parts] == [a, b]
        assert {word for word, _ in model.similar(token, 6)} >= {a, b}
    found = measure_disguises(model, 1600, 100)
    assert len(found) == 4 and (found["found"] > 0.85).all()


def test_numbers_and_symbols_go_by_their_shape_and_capitals_by_their_case(language):
    random, rows = np.random.default_rng(0), {}
    kinds = {"{}.5%": range(10, 40), "20{}-01-02": range(10, 40), "{:c}": range(0x1F600, 0x1F620)}
    centres = random.normal(size=(4, DIMENSIONS)) / 7
    for (pattern, values), centre in zip(kinds.items(), centres, strict=False):
        rows |= {pattern.format(v): centre + random.normal(size=DIMENSIONS) / 20 for v in values}
    for word, row in zip(language.vectors.words, language.vectors.matrix, strict=True):
        rows |= {word: row, word.title(): row + centres[3]}
    model = affixvec.fit(
        affixvec.Vectors.of(list(rows), list(rows.values())), counts=language.counts
    )
    tokens = ["(47.35%),", "1999-12-31", "\U0001f630\U0001f3ff"]
    assert (np.vecdot(unit(model.vectors(tokens)), unit(centres[:3])) > 0.9).all()
    assert {told.source for told in model.explain_all(tokens)} == {"shape"}
    new = "wu" + language.pairs["small"][20][0]
    lower, capital = unit(model.vectors([new, new.title()]))
    assert unit(capital - lower) @ unit(centres[3]) > 0.5


def test_junk_is_less_sure_than_a_new_word_and_can_be_left_out(model, language, words):
    new = "wu" + language.pairs["small"][20][0]
    good, *junk = (e.confidence for e in model.explain_all([new, JUNK, "ko" * 20]))
    assert max(junk) < 0.2 and 0.5 < good < 1
    asked = [words[0], JUNK, new]
    assert model.vectors(asked, min_confidence=0.3).any(axis=1).tolist() == [True, False, True]
    assert model.vectors(asked, min_confidence=1).any(axis=1).tolist() == [True, False, False]
    with pytest.warns(affixvec.InputWarning, match=f"left out 1 .*{JUNK}"):
        keyed = model.to_gensim(asked, min_confidence=0.3, only=True)
    assert keyed.index_to_key == [words[0], new]
    np.testing.assert_allclose(keyed.vectors, model.vectors(keyed.index_to_key), atol=1e-6)
    assert not len(model.to_gensim([], only=True))
    with pytest.raises(affixvec.InputError, match="from 0 to 1, not 30"):
        model.vectors(asked, min_confidence=30)


@given(st.lists(st.text("wuikobs#'-1.A😀 ", max_size=12), min_size=1, max_size=5))
def test_a_vector_does_not_depend_on_its_batch(model, tokens):
    np.testing.assert_allclose(model.vectors(tokens)[0], model.vectors(tokens[:1])[0], atol=1e-4)


def test_reestimation_mends_noise_and_leaves_what_it_cannot_explain(language):
    words, matrix = language.vectors.words, language.vectors.matrix.copy()
    noisy, opaque = (words.index(language.pairs["past"][i][1]) for i in (150, 151))
    matrix[noisy] += np.random.default_rng(0).normal(size=DIMENSIONS) / 7
    matrix[opaque] *= -1
    model = affixvec.fit(affixvec.Vectors.of(words, matrix), counts=language.counts)
    moved, true = model.vectors(words, reestimate_below=1e9), unit(language.vectors.matrix[noisy])
    assert unit(moved[noisy]) @ true > unit(matrix[noisy]) @ true + 0.05
    assert (moved[opaque] == matrix[opaque]).all()


def test_similar_is_the_exact_search_less_the_word_itself(model, words):
    cosines = unit(model.embedding.matrix) @ unit(model.vectors(words[:1]))[0]
    best = np.argsort(-cosines)[1:4]
    names, found = zip(*model.similar(words[0].upper(), 3), strict=True)
    assert names == tuple(model.embedding.words[i] for i in best)
    assert found == pytest.approx(cosines[best], abs=1e-5)
    assert len(model.similar(words[0], 10**9)) == len(model.embedding) - 1


def test_spacy(model, language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model.save("m")
    (stem, form), new = language.pairs["plural"][0], "wu" + language.pairs["small"][20][0]
    Path("words.txt").write_text(new)
    expand = ["expand", "m", "--words", "words.txt", "-o"]
    assert [main([*expand, *more]) for more in (["out/"], ["out/"], ["out/", "--force"])] == [
        0,
        1,
        0,
    ]
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("mine")
    assert main([*expand, "mine", "--format", "spacy", "--force"]) == 1
    found = [token.vector for token in spacy.load("out")(f"{form} {new}")]
    np.testing.assert_allclose(found, model.vectors([form, new]), atol=1e-6)
    # In a new process, only the entry point tells spaCy of the component.
    code = "import spacy; nlp = spacy.blank('xx'); nlp.add_pipe('affixvec', config={'model': 'm'})"
    subprocess.run([sys.executable, "-c", f"{code}; nlp.to_disk('nlp')"], check=True)
    nlp = spacy.load("nlp")
    doc, empty, spaced = nlp.pipe([f"{form} {new}", "", f" {form}  {new}\n"])
    assert doc[0].lemma_ == stem and doc[1].has_vector and not empty.vector.any()
    np.testing.assert_allclose([token.vector for token in doc], found, atol=1e-6)
    np.testing.assert_allclose(doc.vector, np.mean(found, axis=0), atol=1e-6)
    assert doc.similarity(spaced) == pytest.approx(1) and not spaced[0].has_vector
    assert (nlp.get_pipe("affixvec").attach(doc[1:].as_doc()).vector == doc[1].vector).all()
    assert spacy.load("out")(form.upper())[0].has_vector
