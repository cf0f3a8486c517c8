"""Odd input, an odd locale and a cap on memory end in a result or in one plain line."""

import os
import resource
import struct
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import affixvec
from affixvec import cli
from affixvec.core import limits
from affixvec.core.threads import one_blas_thread

pytestmark = pytest.mark.filterwarnings("ignore::affixvec.InputWarning")


def command(*arguments, **env):
    return subprocess.run(
        [sys.executable, "-c", "import affixvec.cli as c; exit(c.main())", *arguments],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | env,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (3 << 30,) * 2),
    )


def test_headers_that_claim_too_much_and_endless_lines_are_refused(tmp_path):
    fasttext = struct.pack(
        "<14id3i2q?2q", 793712314, 12, 300, *[1] * 11, 0, 0, 0, 0, 0, -1, 0, 1 << 30, 300
    )
    with (tmp_path / "npy").open("wb") as file:
        header = {"descr": "<f4", "fortran_order": False, "shape": (9_000_000, 300)}
        np.lib.format.write_array_header_1_0(file, header)
    for data, options, message in [
        (b"9000000 300\na" + b" 1" * 300 + b"\n", [], "truncated"),
        (fasttext, [], "truncated"),
        ((tmp_path / "npy").read_bytes(), [], "truncated"),
        (
            ("1 2\na 1 " + "2" * 3 * limits.LINE_BYTES).encode("utf-16"),
            ["--encoding=utf-16"],
            "longer",
        ),
    ]:
        (tmp_path / "v").write_bytes(data)
        told = command("fit", tmp_path / "v", "-o", tmp_path / "m", *options).stderr
        assert told.startswith("Error: ") and message in told


def test_very_long_words_fit_in_memory(tmp_path):
    random = np.random.default_rng(0)
    words = [row.tobytes().decode() for row in random.integers(97, 123, (5000, 10_000), np.uint8)]
    (tmp_path / "v").write_text("".join(f"{w} {i}.5 1\n" for i, w in enumerate(words[:2500])))
    (tmp_path / "w").write_text("\n".join(words))
    model = tmp_path / "m"
    assert command("fit", tmp_path / "v", "-o", model, "--sorted-by-frequency").returncode == 0
    assert (
        "2,500 new"
        in command("expand", model, "--words", tmp_path / "w", "-o", tmp_path / "o").stdout
    )


def test_too_many_dimensions_are_refused_before_fitting():
    with pytest.raises(affixvec.InputError, match="4,096 dimensions"):
        affixvec.fit(affixvec.Vectors.of(["a"], np.ones((1, 4096))), counts={"a": 1})


def test_an_ascii_locale(model, language, tmp_path):
    model.save(tmp_path)
    (a, b), (c, d) = language.pairs["great"][:2]
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert command("analogy", tmp_path, a, b, c, **ascii_only).stdout == f"{d}\n"


def test_ctrl_c(monkeypatch, capsys):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(affixvec.model, "load", interrupted)
    assert cli.main(["rules", "m"]) == 130 and capsys.readouterr().err == "Interrupted\n"


def test_words_and_counts_in_other_containers(model, language, tmp_path):
    words = language.vectors.words[:3]
    assert len(model.vectors(pd.DataFrame({"word": words, "n": 1}))) == 3
    with pytest.raises(affixvec.InputError, match="one column of words"):
        model.vectors(pd.DataFrame({"x": words, "y": words}))
    with pytest.raises(affixvec.InputError, match="lone surrogate"):
        model.analogies([("a", "b", "\ud800")], "matrix+cosmul")
    language.write(tmp_path)
    fitted = affixvec.fit(language.vectors, counts=str(tmp_path / "counts.tsv"), min_pairs=20)
    pd.testing.assert_frame_equal(fitted.rules, model.rules)


def test_overlapping_calls_give_blas_its_threads_back():
    first, second = one_blas_thread(), one_blas_thread()
    with threadpool_limits(2, "blas"):
        before = threadpool_info()
        first.__enter__()
        (other := threading.Thread(target=second.__enter__)).start()
        other.join()
        first.__exit__(None, None, None)
        second.__exit__(None, None, None)
        assert threadpool_info() == before
