"""Files as people save them, each against its outcome in inputs/expected.json."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest

import affixvec
from affixvec.corpus.tokens import count_corpus

INPUTS = Path(__file__).parents[1] / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
READERS = {
    "vectors": affixvec.read_vectors,
    "counts": affixvec.read_counts,
    "analogies": affixvec.read_analogies,
    "corpus": count_corpus,
    "similarity": affixvec.read_similarity,
    "words": affixvec.read_words,
}
# Files that need the user's word first, and what the refusal must say.
OPT_IN = {
    "counts/utf16.txt": ({"encoding": "utf-16"}, "encoding"),
    "vectors/sidecar.kv": ({"allow_pickle": True}, "allow_pickle"),
    "vectors/lost_sidecar.kv": ({"allow_pickle": True}, "allow_pickle"),
    "vectors/full.model": ({"allow_pickle": True}, "allow_pickle"),
}


def check(result, case):
    if isinstance(result, list):
        assert result == case["words"]
    elif "rating" in getattr(result, "columns", ()):
        assert result.to_numpy().tolist() == case["pairs"]
    elif "words" in case:
        assert result.words == case["words"]
        np.testing.assert_allclose(result.matrix, case["vectors"], atol=1e-6)
    elif "counts" in case:
        assert dict(result) == case["counts"]
    else:
        assert result.to_dict("records") == case["questions"]


@pytest.mark.parametrize("name", EXPECTED)
def test_outcome(name):
    case, path = EXPECTED[name], INPUTS / name
    read = READERS[case["kind"]]
    options, refusal = OPT_IN.get(name, ({}, None))
    if refusal:
        with pytest.raises(affixvec.InputError, match=refusal):
            read(path)
    if case["outcome"] == "ok":
        with warnings.catch_warnings(record=True) as told:
            warnings.simplefilter("always", affixvec.InputWarning)
            check(read(path, **options), case)
        assert "warn" not in case or any(w.category is affixvec.InputWarning for w in told)
        return
    with pytest.raises(affixvec.InputError) as raised:
        read(path, **options)
    error, cause = case["error"], raised.value.cause.lower()
    assert str(path) in str(raised.value)
    assert any(word in cause for word in error["message_has_any"])
    assert all(
        str(part) in cause for part in error.get("message_has_all", []) + error.get("numbers", [])
    )
    assert raised.value.line == error.get("line", raised.value.line)
    if second := case.get("with_option"):
        options = {k: v for k, v in second.items() if k not in ("words", "vectors")}
        if "vocabulary" in options:
            options["vocabulary"] = path.with_name(options["vocabulary"])
        check(read(path, **options), second)
