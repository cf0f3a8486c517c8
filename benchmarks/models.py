"""The rows that fit or use a model, through the library and the commands."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from inputs import OVERLAYS, Inputs, workflow
from rows import ALL, SAMPLE, Scale, Work

import affixvec
from affixvec.core.counts import Counts
from affixvec.core.vectors import Vectors
from affixvec.evaluation.segments import morfessor
from affixvec.formats.lists import read_segmentations

_RELEASE = "4940720"  # version 0.2.0


def analogies(given: Inputs, size: int, peer: bool, methods: list[str], inflection: bool) -> Work:
    questions = (
        affixvec.read_analogies(given.data / "inflection/en.questions")
        if inflection
        else given.questions
    )
    if not peer:
        model = affixvec.load(given.model)
        return lambda: [model.analogies(questions, method) for method in methods]
    vectors = Vectors.load(given.model / "vectors")
    first = vectors.index.find(vectors.names(np.arange(len(vectors.norms))))
    keyed = vectors.subset(first).to_gensim()  # a word per vector, as we search them
    keyed.fill_norms()
    asked = [q for q in questions[["a", "b", "c"]].to_numpy() if all(w in keyed for w in q)]
    sample = asked[:: len(asked) // SAMPLE * 2]
    calls = {"cosadd": keyed.most_similar, "cosmul": keyed.most_similar_cosmul}

    def work() -> Scale:
        for method in methods:
            for a, b, c in sample:
                calls[method]([b, c], [a], topn=1)
        return Scale(len(asked) / len(sample))

    return work


def one_analogy(given: Inputs, size: int, peer: bool) -> Work:
    asked = given.questions[["a", "b", "c"]].sample(SAMPLE, random_state=0).to_numpy()
    if peer:
        keyed = given.glove(size).to_gensim()

        def answer(a: str, b: str, c: str) -> Any:
            return keyed.most_similar([b, c], [a], topn=1)
    else:
        answer = affixvec.load(given.model).analogy
    answer("walk", "walked", "go")
    return lambda: [answer(*question) for question in asked] and Scale(1 / SAMPLE)


def unknown_words(given: Inputs, size: int, peer: bool, code: str = "en") -> Work:
    words = given.unknown_words(size, code)
    if peer:
        from gensim.models.fasttext import FastTextKeyedVectors

        keyed = FastTextKeyedVectors(300, 3, 6, 2_000_000)  # look-up takes as long untrained
        keyed.vectors_ngrams = np.ones((keyed.bucket, 300), np.float32)
        return lambda: keyed[words]
    model = affixvec.load(given.model_of(code))
    model.vectors(words[:1])
    return lambda: model.vectors(words)


def lemmas(given: Inputs, size: int, peer: bool, again: bool) -> Work:
    from simplemma import lemmatize

    tokens = given.running_text(size)

    def theirs(words: list[str]) -> list[str]:
        return [lemmatize(word, lang="en") for word in words]

    work = theirs if peer else affixvec.load(given.model).lemmas
    work(tokens if again else ["blitches"])
    return lambda: work(tokens)


def segments(given: Inputs, size: int, peer: bool) -> Work:
    words = list(read_segmentations(given.data / "segmentation/eng.word.dev.tsv"))[:size]
    if peer:
        return lambda: morfessor(words)(words)
    vectors, counts = Vectors.load(given.model / "vectors"), given.counts
    return lambda: affixvec.fit(vectors, counts=counts).segments(words)


def segments_alone(given: Inputs, size: int, peer: bool) -> Work:
    words = list(read_segmentations(given.data / "segmentation/eng.word.dev.tsv"))
    return partial(affixvec.load(given.model).segments, words[:: len(words) // size])


def fitting(given: Inputs, size: int, peer: bool, code: str) -> Work:
    """On so many of the most frequent words."""
    folder = given.model_of(code)
    vectors, counts = Vectors.load(folder / "vectors"), Counts.load(folder / "counts.parquet")
    if size < 100_000:
        counts = Counts(counts.table[:size])
        vectors = vectors.subset(sorted(set(vectors.index.find(counts.words)) - {-1}))
    return lambda: affixvec.fit(vectors, counts=counts)


def hidden_russian(given: Inputs, size: int, peer: bool) -> Work:
    """From cached downloads to results/unknown_words.csv."""
    folder, old, environment = given.folder / "hidden", given.folder / "release", dict(os.environ)
    shutil.rmtree(folder, ignore_errors=True)
    if peer:
        old.mkdir(exist_ok=True)
        files = subprocess.check_output(["git", "archive", _RELEASE], cwd=Path(__file__).parents[1])
        subprocess.run(["tar", "x"], input=files, cwd=old, check=True)
        # An empty module hides our logger plugin, which that release cannot import.
        (old / "src/snakemake_logger_plugin_affixvec.py").touch()
        environment["PYTHONPATH"] = str(old / "src")
    settings = [f"{key}={OVERLAYS['ru'][key]}" for key in ("use", "language", "embeddings")]
    return lambda: workflow(
        folder, "results/unknown_words.csv", "--config", *settings, env=environment
    )


def _command(arguments: str) -> Callable[[Inputs, int, bool], Work]:
    def row(given: Inputs, size: int, peer: bool) -> Work:
        (given.folder / "words.txt").write_text("\n".join(given.unknown_words(size)), "utf-8")
        ours = [
            Path(sys.executable).with_name("affixvec"),
            *arguments.replace("MODEL", str(given.model)).split(),
        ]
        command = [sys.executable, "-c", "import numpy, pandas, pyarrow"] if peer else ours
        return lambda: subprocess.run(command, cwd=given.folder, check=True, capture_output=True)

    return row


_IMPORTS = "importing numpy, pandas, pyarrow"
ROWS = {
    "MSR, cosadd and cosmul": (
        partial(analogies, methods=["cosadd", "cosmul"], inflection=False),
        [7000],
        "gensim",
    ),
    "inflection, cosadd": (
        partial(analogies, methods=["cosadd"], inflection=True),
        [3000],
        "gensim",
    ),
    "one analogy": (one_analogy, [ALL], "gensim most_similar"),
    "unknown words": (unknown_words, [10_000, 100_000], "gensim FastText"),
    "unknown words, Russian": (partial(unknown_words, code="ru"), [100_000], "gensim FastText"),
    "lemmas": (partial(lemmas, again=False), [100_000, 1_000_000], "simplemma"),
    "lemmas, second time": (partial(lemmas, again=True), [1_000_000], "simplemma"),
    "segments": (segments_alone, [5700, 57_000], ""),
    "fit and segments": (segments, [57_371], "Morfessor Baseline"),
    "fit, English": (partial(fitting, code="en"), [30_000, 300_000], ""),
    "fit, Finnish": (partial(fitting, code="fi"), [30_000, 300_000], ""),
    "unknown_words.csv, Russian": (hidden_russian, [500_000], "affixvec 0.2.0"),
    "affixvec lemmas": (_command("lemmas MODEL studies"), [1], _IMPORTS),
    "affixvec explain": (_command("explain MODEL unfollowable"), [1], _IMPORTS),
    "affixvec analogy": (_command("analogy MODEL walk walked go"), [1], _IMPORTS),
    "affixvec expand": (
        _command("expand MODEL --words words.txt -o out.bin --force"),
        [10_000],
        "",
    ),
}
