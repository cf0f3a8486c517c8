import bz2
import gzip
import io
import json
import lzma
import zipfile
from collections import Counter

import numpy as np
import pytest
from gensim.models import Word2Vec
from hypothesis import given
from hypothesis import strategies as st

import affixvec
from affixvec.core import limits
from affixvec.corpus.shards import corpus_files, plan_shards
from affixvec.corpus.tokens import count_corpus, count_pieces, merge_counts, tokenize, write_tokens
from affixvec.corpus.training import train
from affixvec.formats.corpus import Piece
from affixvec.settings import resolve

texts = st.text("abAB1 \n\r\t'’.-_é\u0301\u00a0\u200c\xadİΣकि<", max_size=300)


def tokens_of(*paths, **options):
    out = io.BytesIO()
    write_tokens([Piece(str(path)) for path in paths], out, **options)
    return [line.split(" ") for line in out.getvalue().decode().split("\n")[:-1]]


def test_what_a_token_is():
    text = "The City’s 'well-known' cafe\u0301s, o'clock; co\xadop 1999."
    assert tokenize(text) == ["the", "city's", "well", "known", "cafés", "o'clock", "coop", "1999"]
    assert tokenize("Haus", lowercase=False) == ["Haus"]


@given(st.lists(texts, min_size=1, max_size=4), st.integers(5, 500), st.booleans())
def test_counts_and_tokens_equal_a_plain_pass_for_any_shard_size(
    tmp_path_factory, files, size, lower
):
    folder, files = tmp_path_factory.mktemp("corpus"), [*files, "word"]
    for i, text in enumerate(files):
        (folder / f"{i}.txt").write_bytes(text.encode())
    lines = [tokenize(line, lower) for text in files for line in text.split("\n")]
    shards = plan_shards(corpus_files(folder), size).values()
    counts = merge_counts([count_pieces(pieces, lower) for pieces in shards], folder)
    assert dict(counts) == Counter(token for line in lines for token in line)
    assert tokens_of(*corpus_files(folder), lowercase=lower) == [line for line in lines if line]


def test_an_endless_line_is_cut_between_words_and_wrapped_for_gensim(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 1000)
    (path := tmp_path / "line").write_text("walked they " * 12_000)
    shards = plan_shards([path], 10_001).values()
    assert len(shards) > 10
    assert dict(merge_counts(map(count_pieces, shards), path)) == {"walked": 12_000, "they": 12_000}
    assert [len(line) for line in tokens_of(path)] == [1000] * 24
    assert [len(line) for line in tokens_of(path, max_tokens=1001)] == [1000, 1]
    path.write_text("x" * 5000)
    with pytest.raises(affixvec.InputError, match="without white space"):
        count_corpus(path)


LAYOUTS = {
    "wikiextractor": '<doc id="1" title="T">\nCats purr.\n</doc>\n<doc id="2">\r\ncats\n</doc>',
    "westbury": "Cats purr.\n---END.OF.DOCUMENT---\n\ncats\n---END.OF.DOCUMENT---\n",
    "gensim": json.dumps(
        {"title": "T", "section_titles": ["S"], "section_texts": ["'''Cats'''\npurr", "cats"]}
    ),
    "json": '{"id": "1", "text": "Cats\\u0020purr"}\n\n{"text": "cats"}\n',
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_lose_their_markers(tmp_path, layout, pack):
    (tmp_path / "a.txt").write_bytes(pack(LAYOUTS[layout].encode()))
    assert dict(count_corpus(tmp_path / "*.txt")) == {"cats": 2, "purr": 1}


def test_other_encodings_must_be_named(tmp_path):
    (tmp_path / "a").write_text("café noir", "latin-1")
    with pytest.raises(affixvec.InputError, match="encoding"):
        count_corpus(tmp_path)
    assert set(count_corpus(tmp_path, encoding="latin-1")) == {"café", "noir"}


def test_a_new_file_leaves_most_shards_alone(tmp_path):
    for i in range(201):
        (tmp_path / f"{i}.txt").write_text("x" * 10)
    files = corpus_files(tmp_path)
    before, after = plan_shards(files[1:], 200), plan_shards(files, 200)
    assert len(before) > 9
    assert sum(after.get(name) != pieces for name, pieces in before.items()) <= 1


def test_an_archive_is_read_whole_less_its_notes(tmp_path):
    with zipfile.ZipFile(tmp_path / "texts.zip", "w") as archive:
        for name, text in {"a.txt": "one", "Licensed_nurse.txt": "two", "LICENSE": "terms"}.items():
            archive.writestr(name, text)
    assert set(count_corpus(tmp_path / "texts.zip")) == {"one", "two"}


def test_linked_folders_are_read_once(tmp_path):
    for name in ("corpus", "elsewhere"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(name)
    for name, target in {"link": "elsewhere", "again": "elsewhere", "loop": "corpus"}.items():
        (tmp_path / "corpus" / name).symlink_to(tmp_path / target)
    assert dict(count_corpus(tmp_path / "corpus")) == {"corpus": 1, "elsewhere": 1}


@pytest.mark.parametrize("subsample", [0, 1e-4])
def test_every_word_of_a_long_line_is_trained(tmp_path, monkeypatch, subsample):
    drawn = np.random.default_rng(0).integers(1000, size=200_000)
    (text := tmp_path / "text").write_text(" ".join(f"w{i}" for i in drawn))
    with (tmp_path / "tokens").open("wb") as out:
        write_tokens([Piece(str(text))], out)
    shares, real = [], Word2Vec.train

    def counting(model, **options):
        expected = model.wv.expandos["sample_int"] / 2**32 @ model.wv.expandos["count"]
        shares.append(real(model, **options)[0] / expected)

    monkeypatch.setattr(Word2Vec, "train", counting)
    own = {"train": "cbow", "dimensions": 4, "epochs": 1, "workers": 1, "subsample": subsample}
    train([tmp_path / "tokens"], count_corpus(text), resolve()["training"] | own, tmp_path)
    assert shares == [pytest.approx(1, abs=0.01)]
