"""The library's front door, unknown words, saved models and the command line."""

import inspect
import io
import json
import re
from contextlib import nullcontext
from itertools import product
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

import affixvec
from affixvec.analogy.methods import METHODS
from affixvec.cli import main
from affixvec.core.arrays import unit
from affixvec.core.counts import Counts
from affixvec.core.vectors import Vectors
from affixvec.evaluation.hidden_words import hide
from affixvec.evaluation.segments import is_base
from affixvec.formats.export import write_vectors
from affixvec.morphology.text import lemmas


@pytest.fixture(scope="module")
def hidden(language):
    return [form for pairs in language.pairs.values() for _, form in pairs[100:110]]


@pytest.fixture(scope="module")
def blind(language, hidden):
    return affixvec.fit(language.without(hidden), counts=language.counts)


@pytest.fixture(scope="module")
def saved(model, tmp_path_factory):
    model.save(folder := tmp_path_factory.mktemp("saved") / "model")
    return folder


def test_hidden_words_come_back_at_scale_with_a_calibrated_confidence(language, blind, hidden):
    truth, rows = language.vectors.table[language.vectors.find(hidden)], blind.vectors(hidden)
    cosines = np.vecdot(unit(rows), unit(truth))
    assert cosines.mean() > 0.85
    assert np.mean([e.confidence for e in blind.explain_all(hidden)]) == pytest.approx(
        cosines.mean(), abs=0.08
    )
    assert np.linalg.norm(rows, axis=1) == pytest.approx(
        np.linalg.norm(truth, axis=1).mean(), rel=0.1
    )


@pytest.mark.parametrize("shift", [0, 0.2])
def test_new_vectors_are_about_as_near_to_others_as_true_ones(language, hidden, shift):
    """Whether the embedding is centred, or all its words share a direction."""
    words, matrix = language.vectors.words, language.vectors.matrix
    moved = Vectors.of(words, matrix - matrix.mean(axis=0) + shift)
    seen = moved.subset(np.flatnonzero(~np.isin(words, hidden)))
    new = unit(affixvec.fit(seen, counts=language.counts).vectors(hidden))
    true, others = moved.unit(moved.find(hidden)), seen.unit(slice(None))
    assert (new @ new.T).mean() == pytest.approx((true @ true.T).mean(), abs=0.15)
    assert (new @ others.T).mean() == pytest.approx((true @ others.T).mean(), abs=0.15)


def test_known_words_keep_their_vectors_unless_asked(model, language):
    words = language.vectors.words
    assert model.vectors(words).tobytes() == language.vectors.matrix.tobytes()
    changed = (model.vectors(words, reestimate_below=1e5) != language.vectors.matrix).any(axis=1)
    rare = Counts.of(language.counts).frequency(words) < 1e5
    assert rare.any() and not rare.all() and (changed == rare).all()


def test_explanations(model, language):
    stem, other = language.pairs["small"][20][0], language.pairs["past"][20][0]
    told = model.explain(f"wuwu{other}ik")
    assert (told.base, sorted(told.rules)) in [
        (f"wu{other}", ["<null,ik>", "<null,wu>"]),
        (f"{other}ik", ["<null,wu>", "<null,wu>"]),
    ]
    assert (
        str(told)
        == f"{told.word}: {told.base}, {', '.join(told.rules)} (confidence {told.confidence:.2f})"
    )
    assert model.explain(f"{stem}-{other}").parts == (stem, other)
    assert model.explain(f"wuwu{stem}-wuwu{other}").parts == (f"wuwu{stem}", f"wuwu{other}")
    for _, great in language.pairs["great"][:20]:
        assert model.explain(normalize("NFD", great + other)).parts in [(), (great, other)]
    assert (model.explain(stem.upper()).source, model.explain(stem.upper()).base) == ("case", stem)
    assert (model.explain("####").source, model.explain("####").confidence) == ("none", 0)


@given(st.lists(st.text(max_size=80), max_size=4))
def test_any_string_gets_a_finite_vector(model, words):
    rows = model.vectors(words)
    assert rows.shape == (len(words), model.embedding.dimensions) and np.isfinite(rows).all()
    assert all(0 <= told.confidence <= 1 for told in model.explain_all(words))


def test_hiding_removes_the_rare_words_from_vectors_and_counts(language):
    counts = Counts.of(language.counts)
    seen, left, band = hide(language.vectors, counts, 2e5, 1e5)
    assert (
        set(seen.words)
        == set(left)
        == {w for w, f in zip(counts, counts.per_billion, strict=True) if f >= 2e5}
    )
    assert len(band) > 0 and counts.frequency(band.words).max() < 2e5


@pytest.mark.parametrize(
    ("base", "right"),
    [
        ("happy", True),
        ("happiness", True),
        ("unhappy", True),
        ("un", False),
        ("hap", False),
        ("unhappiness", False),
    ],
)
def test_what_counts_as_a_right_base(base, right):
    assert is_base(base, ["un", "happy", "ness"]) == right


def test_a_saved_model_gives_the_same_answers_and_holds_no_pickle(model, saved, language):
    loaded, questions, words = affixvec.load(saved), language.questions(), ["wuzozoik", "x-y"]
    for method in METHODS:
        assert loaded.analogies(questions, method) == model.analogies(questions, method)
    assert loaded.vectors(words).tobytes() == model.vectors(words).tobytes()
    assert (loaded.lemmas(words), loaded.segments(words)) == (
        model.lemmas(words),
        model.segments(words),
    )
    pd.testing.assert_frame_equal(loaded.rules, model.rules)
    assert {file.suffix for file in saved.rglob("*.*")} == {".json", ".npy", ".parquet"}
    assert not any(
        np.load(file, allow_pickle=False).dtype.hasobject for file in saved.rglob("*.npy")
    )


@pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("saved/*")), ids=lambda p: p.name
)
def test_models_that_were_stored_earlier_open_whole(folder, tmp_path):
    """Each folder was written once, with the answers that it gave then. Never write one again."""
    before = {file: file.read_bytes() for file in folder.rglob("*.*")}
    refitted = folder.name == "format-2"
    with (
        pytest.warns(affixvec.InputWarning, match=r"format 2.*\.save\(")
        if refitted
        else nullcontext()
    ):
        model = affixvec.load(folder / "model")
    model.save(tmp_path)
    then = json.loads((folder / "answers.json").read_text("utf-8"))
    for opened, method in product((model, affixvec.load(tmp_path)), ("affixvec", "matrix+cosmul")):
        answers = [[*q[:3], opened.analogy(*q[:3], method)] for q in then["analogies"]]
        assert answers == then["analogies"]
    if refitted:
        assert (model.operators == np.load(folder / "model/operators.npy")).all()
    else:
        assert model.lemmas(then["lemmas"]) == [*then["lemmas"].values()]
        assert model.segments(then["segments"]) == [*then["segments"].values()]
    assert (model.embedding.table == np.load(folder / "model/vectors/table.npy")).all()
    cosines = np.vecdot(
        unit(model.vectors(then["unknown"])), unit(np.array([*then["unknown"].values()]))
    )
    assert cosines.min() > (0.75 if refitted else 0.999)
    assert before == {file: file.read_bytes() for file in folder.rglob("*.*")}


def test_saving_replaces_only_a_model_and_loading_sees_damage(saved, tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(affixvec.InputError, match=r"thesis\.tex"):
        affixvec.load(saved).save(tmp_path)
    affixvec.load(saved).save(folder := tmp_path / "m")
    affixvec.load(folder).save(folder)
    (folder / "pairs.npy").write_bytes(b"cut")
    with pytest.raises(affixvec.InputError, match=r"incomplete.*pairs"):
        affixvec.load(folder)
    for number, remedy in ((99, "upgrade"), (1, "fit the model again")):
        (folder / "affixvec.json").write_text(json.dumps({"format": number}))
        with pytest.raises(affixvec.InputError, match=f"format {number},.*{remedy}"):
            affixvec.load(folder)


@pytest.mark.parametrize("words", [["walk", "walked", "jump", "jumped"], ["w1", "w2", "w3", "w4"]])
def test_a_tiny_gensim_embedding_works_and_says_why_it_has_no_rules(words, tmp_path):
    keyed = Vectors.of(words, [[1, 0, 0], [1, 0, 1], [0, 1, 0], [0, 1, 1]]).to_gensim()
    with pytest.warns(affixvec.InputWarning) as told:
        affixvec.fit(keyed, counts={"walk": 2, "walked": 1}).save(tmp_path)
    assert any("no rule survives" in str(warning.message) for warning in told)
    model = affixvec.load(tmp_path)
    assert {model.analogy(*words[:3], method) for method in METHODS if method != "spelling"} == {
        words[3]
    }
    assert np.isfinite(model.vectors(["walks", ""])).all() and model.vectors(["walks"]).any()
    assert model.rules.empty and all(model.analogies([], method) == [] for method in METHODS)


def test_a_single_word_is_enough_for_a_vector_and_stays_as_it_is():
    vectors = Vectors.of(["cat"], [[3, 4]])
    with pytest.warns(affixvec.InputWarning):
        model = affixvec.fit(vectors, counts={"cat": 1})
    assert np.linalg.norm(model.vectors(["cat-dog"])) == pytest.approx(5)
    assert vectors.unit(0) == pytest.approx([0.6, 0.8]) and vectors.matrix.tolist() == [[3, 4]]


def test_misuse_is_named(model, language):
    with pytest.raises(affixvec.InputError, match=r"did you mean min_pairs"):
        affixvec.fit(language.vectors, min_pair=3)
    with pytest.raises(affixvec.InputError, match="wordfreq has no language"):
        affixvec.fit(language.vectors, "klingon")
    with pytest.raises(affixvec.InputError, match="cosmul"):
        model.analogy("a", "b", "c", "3cosmul")
    with pytest.raises(affixvec.InputError, match="must be strings, not nan"):
        model.analogies([("a", "b", np.nan)], "cosmul")
    with pytest.raises(TypeError, match="list of words"):
        model.vectors("word")


def test_a_mistyped_command_gets_a_suggestion(capsys):
    with pytest.raises(SystemExit):
        main(["lemas", "model"])
    assert "maybe you meant 'lemmas'" in capsys.readouterr().err


def test_help_can_show_every_public_signature():
    """Annotations are evaluated then, also those that name gensim's classes."""
    calls = [getattr(affixvec, name) for name in affixvec.__all__ if name.islower()]
    calls += [*vars(affixvec.Model).values(), *vars(Vectors).values()]
    shown = [str(inspect.signature(call)) for call in calls if inspect.isfunction(call)]
    assert sum("KeyedVectors" in signature for signature in shown) == 3


def test_the_commands(language, blind, hidden, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    language.write(tmp_path)
    write_vectors(blind.embedding, "vectors.bin")
    Path("words.txt").write_text("\n".join(hidden), "utf-8")
    (a, b), (c, d) = language.pairs["plural"][:2]
    for command, expected in {
        "fit vectors.bin --counts counts.tsv -o m": "Wrote m",
        f"analogy m {a} {b} {c}": d,
        f"explain m {hidden[0]}": str(blind.explain(hidden[0])),
        f"analogy m {a} {b} {c} --top 2": f"{d}\t0.",
        f"lemmas m {d}": f"{d}\t{c}\n",
        f"forms m {c}": f"\t{d}",
        "segments m --words words.txt": f"{hidden[0]}\t{hidden[0][:-2]}\tik\n",
        f"similar m --top 2 {c}": f"{c}\t{blind.similar(c)[0][0]}\t0.",
        "expand m --words words.txt -o few.txt --only": f"with {len(hidden)} word",
        "rules m": "<null,n> ",
        "rules m --method matrix": "<null,wu>",
        "expand m --words words.txt -o out.bin": f"{len(hidden)} new",
        "init": "config.yaml",
        "init paper": "paper.yaml",
        "init slurm": "--profile profiles/slurm",
        "init finnish": "finnish.yaml",
    }.items():
        assert main(command.split()) == 0
        assert expected in capsys.readouterr().out
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"\ufeff{d}\r\n\n{c}".encode())))
    assert main(["lemmas", "m"]) == 0 and capsys.readouterr().out == f"{d}\t{c}\n\t\n{c}\t{c}\n"
    keyed = KeyedVectors.load_word2vec_format("out.bin", binary=True)
    assert keyed.index_to_key == blind.embedding.words + hidden
    np.testing.assert_array_equal(keyed.vectors, blind.vectors(keyed.index_to_key))
    for command in (
        "init",
        "expand m --words words.txt -o vectors.bin",
        "fit no.bin -o n",
        "rules n",
    ):
        assert main(command.split()) == 1
        assert re.fullmatch(r"Error: [^\n]*\n", capsys.readouterr().err)


@given(st.lists(st.text("wuikoB-' ", max_size=8), max_size=6))
def test_remembered_lemmas_are_those_of_each_word_alone(model, words):
    assert model.lemmas(words + words[:2]) == [
        lemmas(model.lexicon, [w])[0] for w in words + words[:2]
    ]
