"""Each format round-trips arbitrary words, and survives the ways that files get saved."""

import bz2
import csv
import gzip
import io
import lzma
import sys
import tarfile
from compression import zstd
from itertools import product

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from hypothesis import given
from hypothesis import strategies as st

import affixvec
from affixvec.core import limits
from affixvec.core.vectors import Vectors
from affixvec.core.words import WordIndex
from affixvec.formats import lists, word2vec
from affixvec.formats.export import write_vectors

pytestmark = pytest.mark.filterwarnings("ignore::affixvec.InputWarning")

letters = st.characters(codec="utf-8", exclude_characters=" \t\n\r\v\f\0\ufeff")
word_lists = st.lists(
    st.text(letters, min_size=1, max_size=8)
    | st.sampled_from(["null", "nan", '"', "#", "1", "0.5"]),
    min_size=3,
    max_size=12,
    unique=True,
)


def embedding(words, dimensions=5, seed=0):
    random = np.random.default_rng(seed)
    shape = (len(words), dimensions)
    return Vectors.of(words, random.normal(size=shape) * 10.0 ** random.integers(-6, 6, shape))


def assert_same(found, expected):
    assert found.words == expected.words
    np.testing.assert_array_equal(found.matrix, expected.matrix)


@pytest.mark.parametrize(
    "name", ["v.txt", "v.bin", "v.kv", "v.txt.gz", "v.bin.bz2", "v.kv.zst", "glove", "spacy"]
)
@given(words=word_lists, dimensions=st.integers(1, 9), seed=st.integers(0, 99))
def test_vectors_round_trip(tmp_path_factory, name, words, dimensions, seed):
    path, vectors = (
        tmp_path_factory.mktemp("v") / name,
        embedding(words, dimensions + (name == "glove"), seed),
    )
    if name == "spacy":
        from spacy.vocab import Vocab

        vocab = Vocab()
        for word, row in zip(words, vectors.matrix, strict=True):
            vocab.set_vector(word, row)
        vocab.to_disk(path)
    elif name == "glove":
        vectors.to_gensim().save_word2vec_format(path, write_header=False)
    else:
        write_vectors(vectors, path)
    assert_same(affixvec.read_vectors(path, allow_pickle=True), vectors)


def test_fasttext_models_give_gensims_vectors(tmp_path):
    trained = FastText([["żółw", "walk", "walked"]] * 20, vector_size=4, bucket=50, workers=1)
    save_facebook_model(trained, str(tmp_path / "m.bin"))
    found = affixvec.read_vectors(tmp_path / "m.bin")
    np.testing.assert_allclose(found.matrix, trained.wv[found.words], atol=1e-6)


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_and_we_read_each_others_large_files(tmp_path, monkeypatch, binary):
    monkeypatch.setattr(word2vec, "_CHUNK", 50_000)
    vectors = embedding([f"w{i}" for i in range(5000)], 40)
    vectors.to_gensim().save_word2vec_format(tmp_path / "theirs", binary=binary)
    assert_same(affixvec.read_vectors(tmp_path / "theirs"), vectors)
    write_vectors(vectors, tmp_path / "ours", "binary" if binary else "text")
    keyed = KeyedVectors.load_word2vec_format(tmp_path / "ours", binary=binary)
    assert_same(Vectors.of(keyed.index_to_key, keyed.vectors), vectors)


def in_tar(data):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as tar:
        for name, content in (("README.txt", b"notes"), ("set/data.txt", data)):
            info = tarfile.TarInfo(name)
            info.size = len(content)
            tar.addfile(info, io.BytesIO(content))
    return out.getvalue()


def with_a_long_window(data):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    return packer.compress(data) + packer.flush()


SAVED = {
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n \n"),
    "trailing space": lambda data: data.replace(b"\n", b" \n"),
    "tabs": lambda data: data.replace(b" ", b"\t"),
    "aligned": lambda data: data.replace(b" ", b"\t").replace(b"null\t", b"null\t\t"),
    "no last newline": bytes.rstrip,
    "title": lambda data: b"Exported from my old study notes today\n" + data,
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": zstd.compress,
    "pzstd": lambda data: b"\x50\x2a\x4d\x18\x04\0\0\0size" + zstd.compress(data),
    "zstd --long": with_a_long_window,
    "tar": in_tar,
    "tar.zst": lambda data: zstd.compress(gzip.decompress(in_tar(data))),
}
CLEAN = {
    "glove": (
        b"caf\xc3\xa9 1 2.5\nnull 3 4\n7 5 6\n",
        lambda p: [(v := affixvec.read_vectors(p)).words, v.matrix.tolist()],
    ),
    "word2vec": (
        b"2 2\nwalk 1 2.5\nnull 3 4\n",
        lambda p: [(v := affixvec.read_vectors(p)).words, v.matrix.tolist()],
    ),
    "counts": (b"the 90\nnull 12\n1999 5\n", lambda p: dict(affixvec.read_counts(p))),
    "analogies": (
        b": past\nwalk walked go went\ngo went do did\n",
        lambda p: affixvec.read_analogies(p).to_dict(),
    ),
    "ratings": (b"cat dog 7.5\nsun null 1\n", lambda p: affixvec.read_similarity(p).to_dict()),
}


# No tool puts a title above word2vec's header; that is an error with the line's number.
@pytest.mark.parametrize(
    ("kind", "how"), sorted(set(product(CLEAN, SAVED)) - {("word2vec", "title")})
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, kind, how):
    data, read = CLEAN[kind]
    (tmp_path / "clean").write_bytes(data)
    (tmp_path / "saved").write_bytes(SAVED[how](data))
    assert read(tmp_path / "saved") == read(tmp_path / "clean")


def test_damage_to_a_zstd_file_that_we_wrote_is_noticed(tmp_path):
    write_vectors(embedding(["walk", "talk"]), path := tmp_path / "v.bin.zst")
    assert b"walk" in path.read_bytes()  # too little to compress, so only the checksum can tell
    path.write_bytes(path.read_bytes().replace(b"walk", b"balk"))
    with pytest.raises(affixvec.InputError, match="damaged"):
        affixvec.read_vectors(path)


def test_a_python_without_zstd_says_so(tmp_path, monkeypatch):
    (path := tmp_path / "counts.zst").write_bytes(zstd.compress(b"the 5\n"))
    monkeypatch.delattr("compression.zstd")
    monkeypatch.setitem(sys.modules, "compression.zstd", None)
    with pytest.raises(affixvec.InputError, match="built without zstd"):
        affixvec.read_counts(path)


@pytest.mark.parametrize("delimiter", ",;\t")
@given(words=word_lists)
def test_counts_round_trip_through_a_spreadsheet(tmp_path_factory, delimiter, words):
    counts, path = (
        {word: i + 1 for i, word in enumerate(words)},
        tmp_path_factory.mktemp("c") / "c.csv",
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("Word", "Count"), *counts.items()])
    assert dict(affixvec.read_counts(path)) == counts


@pytest.mark.parametrize(
    ("read", "data", "message"),
    [
        (
            affixvec.read_vectors,
            b"2 2\na 1 2\nb 0.1 0.2 0.3\n",
            "line 3: expected a word and 2 numbers, found 3",
        ),
        (affixvec.read_vectors, b"a 1 2 3\nb 1 2 4\nc 1 2", "line 3.*truncated"),
        (affixvec.read_vectors, b"2 2\na 0,5 1\nb 1 2\n", "line 2"),
        (affixvec.read_vectors, b"2 2\n", "truncated"),
        (affixvec.read_vectors, b"1 99999\na 1\n", "dimensions; the limit"),
        (affixvec.read_vectors, b"x" * (limits.WORD_LENGTH + 1) + b" 1 2\n", "word is over"),
        (affixvec.read_vectors, b"1 2\na 1 " + b"2" * 3 * limits.LINE_BYTES, "line 2: longer than"),
        (affixvec.read_vectors, gzip.compress(b"a 1 2\n" * 99)[:-9], "truncated"),
        (affixvec.read_vectors, zstd.compress(b"a 1 2\n" * 99)[:-3], "truncated"),
        (affixvec.read_vectors, b"<!DOCTYPE html>\n<html>", "not a recognised format.*DOCTYPE"),
        (affixvec.read_counts, b"the 1,234\nof 1,111\n", "line 1.*thousands"),
        (affixvec.read_counts, b"the;1.234\nof;999\n", "line 1.*thousands"),
        (affixvec.read_counts, b"the 5\nof -1\n", "line 2"),
        (affixvec.read_counts, b"the 5\nof 4\nan", "line 3"),
        (affixvec.read_counts, b"7 the 50\n2 of 40\n", "are 1 .7, 2.; 2 .the, of.*`columns`"),
        (affixvec.read_analogies, b"a b c d\n" * 3 + b"a b c", "line 4: has 3 fields"),
        (affixvec.read_analogies, b"caf\xe9 b c d\n", "encoding"),
        (affixvec.read_analogies, b" \n", "empty"),
        (affixvec.read_counts, b"word,count\nthe,NaN\nof,4\nto,3\n", "line 2"),
        (affixvec.read_counts, b"word,count\nthe,\nof,4\nto,3\n", "line 2"),
        (affixvec.read_counts, b"rank,word\n1,the\n2,of\n", "header row"),
        (affixvec.read_vectors, b"0.1\t0.2\t0.3\n-0.4\t0.5\t0.6\n", "numbers only"),
        (affixvec.read_similarity, b"a,b,1,2\nc,d,3,4\nold,new,NA,0.4\n", "line 3: 'NA'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(tmp_path, read, data, message):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(affixvec.InputError, match=message):
        read(tmp_path / "f")


def test_named_encodings(tmp_path):
    for encoding in ("utf-16", "cp1252", "utf-8-sig"):
        (tmp_path / "v").write_text("2 2\ncafé 1 2\nthé 3 4\n", encoding)
        assert affixvec.read_vectors(tmp_path / "v", encoding=encoding).words == ["café", "thé"]


def test_analogy_columns_may_be_named(tmp_path):
    (tmp_path / "q.csv").write_text(",type,word1,word2,word3,target\n0,past,go,went,New York,x y\n")
    assert affixvec.read_analogies(tmp_path / "q.csv").to_numpy().tolist() == [
        ["past", "go", "went", "New York", ["x y"]]
    ]


def test_toefl_in_both_layouts(tmp_path):
    (tmp_path / "t.qst").write_text(
        "1.\tbig\na.\tred\nb.\tlarge\nc.\tslow\n\n2.\tfast\na.\tquick\nb.\tred\nc.\tbig\n"
    )
    (tmp_path / "t.ans").write_text("1\t(a,a)\t1\tb\n\n2\t(a,a)\t2\ta\n")
    (tmp_path / "t.txt").write_text("big | large | red | slow\nfast | quick | red | big\n")
    expected = [["big", ["large", "red", "slow"]], ["fast", ["quick", "red", "big"]]]
    for name in ("t.qst", "t.txt"):
        assert lists.read_choices(tmp_path / name).to_numpy().tolist() == expected


def test_the_matching_rule():
    words = [
        "Apple",
        "APPLE",
        "apple",
        "PARIS",
        "Paris",
        "it’s",
        "cafe\u0301",
        "masse",
        "maße",
        "gross",
    ]
    asked = ["APPLE", "aPPle", "paris", "It's", "café", "Maße", "MASSE", "groß", "pear"]
    assert WordIndex(words).find(asked).tolist() == [1, 2, 3, 5, 6, 8, 7, 9, -1]


@pytest.mark.parametrize(
    "text",
    [
        "answer,a,b,c\nwent,walk,walked,go\n",
        "My title\na,b,c,d\nwalk,walked,go,went\n",
        "My title\na,b,c,d,section\nwalk,walked,go,went,past\n",
        "My own test questions\n: past\nwalk walked go went\n",
        "#my own test questions\nwalk walked go went\n",
        "section,a,b,c,answers\npast,walk,walked,go,['went']\n",
        "base,form\nwalk,walked\ngo,went\n",
    ],
)
def test_headings_never_become_questions(tmp_path, text):
    (tmp_path / "q").write_text(text)
    assert affixvec.read_analogies(tmp_path / "q").iloc[0, 1:].tolist() == [
        "walk",
        "walked",
        "go",
        ["went"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        '"cat" 0.5 1 2\n"dog" 3 4 5\n',
        "word 1 2 3\ncat 0.5 1 2\ndog 3 4 5\n",
        "\tword\t0\t1\t2\n0\tcat\t0.5\t1\t2\n1\tdog\t3\t4\t5\n",
    ],
)
def test_vectors_from_data_frames(tmp_path, text):
    (tmp_path / "v").write_text(text)
    assert_same(
        affixvec.read_vectors(tmp_path / "v"), Vectors.of(["cat", "dog"], [[0.5, 1, 2], [3, 4, 5]])
    )


def test_titles_and_row_numbers_are_not_data(tmp_path):
    (tmp_path / "c").write_text(
        "# total 1000\nWord counts 2024\nthe 9\nof 5\nice cream 2\nto 1\nTotal 17\n"
    )
    assert dict(affixvec.read_counts(tmp_path / "c")) == {
        "the": 9,
        "of": 5,
        "ice cream": 2,
        "to": 1,
    }
    (tmp_path / "r").write_text("id,w1,w2,mean,sd\n0,tiger,cat,7.35,1\n1,old,new,1e-05,2\n")
    assert affixvec.read_similarity(tmp_path / "r").to_numpy().tolist() == [
        ["tiger", "cat", 7.35],
        ["old", "new", 1e-5],
    ]


@pytest.mark.parametrize(
    ("read", "text", "columns", "expected"),
    [
        (affixvec.read_counts, "cats cat 5\nran run 9\n", [2, 3], {"cat": 5, "run": 9}),
        (affixvec.read_counts, "w,x,y\nthe,9,7\nof,5,2\n", "w,y", {"the": 7, "of": 2}),
        (affixvec.read_words, "7,cats,cat\n9,ran,run\n", 3, ["cat", "run"]),
        (
            affixvec.read_similarity,
            "w1,w2,x,y\ncat,dog,1,2\n",
            ["w1", "w2", "y"],
            [["cat", "dog", 2]],
        ),
        (affixvec.read_analogies, "x a b c d y\n", "2,3,4,5", [[None, "a", "b", "c", ["d"]]]),
    ],
)
def test_columns_settles_what_is_ambiguous(tmp_path, read, text, columns, expected):
    (tmp_path / "f").write_text(text)
    with pytest.raises(affixvec.InputError, match=r"The columns are 1 .*Set `columns`"):
        read(tmp_path / "f")
    found = read(tmp_path / "f", columns=columns)
    assert (found.to_numpy().tolist() if hasattr(found, "iloc") else found) == expected


def test_marks_are_stripped_from_keys(tmp_path):
    (path := tmp_path / "v").write_text("/c/en/cat_NOUN 1 2\n/c/en/ice_cream 3 4\n")
    assert affixvec.read_vectors(path, strip_keys=True).words == ["cat", "ice_cream"]
    path.write_text("/c/de/gift 1 2\n/c/en/gift 3 4\n")
    assert affixvec.read_vectors(path, strip_keys="/c/en/").matrix.tolist() == [[3, 4]]
    with pytest.raises(affixvec.InputError, match="several prefixes"):
        affixvec.read_vectors(path, strip_keys=True)


def test_spacy_keys_without_a_string_are_left_out(tmp_path):
    from spacy.vocab import Vocab

    (vocab := Vocab()).set_vector("walk", np.ones(2))
    vocab.vectors.add(123456789, row=0)
    vocab.to_disk(tmp_path)
    with pytest.warns(affixvec.InputWarning, match="1 vector.* missing"):
        assert affixvec.read_vectors(tmp_path).words == ["walk"]


def test_floret_gives_spacys_vectors_for_the_words_asked(tmp_path):
    from spacy.vectors import Vectors as Table
    from spacy.vocab import Vocab

    vocab, data = Vocab(), np.random.default_rng(0).normal(size=(500, 4)).astype(np.float32)
    vocab.vectors = Table(
        strings=vocab.strings, data=data, mode="floret", minn=3, maxn=4, hash_count=2
    )
    vocab.to_disk(tmp_path)
    found = affixvec.read_vectors(tmp_path, vocabulary=["talo", "talossa"])
    np.testing.assert_allclose(found.matrix, [vocab.get_vector(w) for w in found.words], atol=1e-6)
    assert affixvec.read_vectors(tmp_path, language="is").words[0] == "og"
