"""Inputs for the benchmarks, made once in a work folder."""

import bz2
import compileall
import re
import subprocess
import sys
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

import affixvec
from affixvec.core.counts import Counts
from affixvec.core.vectors import Vectors
from affixvec.corpus.tokens import write_tokens
from affixvec.formats.corpus import Piece
from affixvec.formats.export import write_vectors
from affixvec.formats.writing import replacing
from affixvec.settings import PIPELINE

OVERLAYS = {
    code: yaml.safe_load((PIPELINE / f"configs/{name}.yaml").read_text("utf-8"))
    for code, name in (("ru", "russian"), ("fi", "finnish"))
}


def workflow(folder: Path, *arguments: str, env: Mapping[str, str] | None = None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-c", "from affixvec.cli import main; main()", "run", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, env=env)
    if done.returncode:
        raise RuntimeError(done.stderr[-3000:])


class Inputs:
    def __init__(self, data: Path, folder: Path) -> None:
        self.data, self.folder = data, folder
        self.model = self.model_of("en")

    def model_of(self, code: str) -> Path:
        return self.folder / (
            "default/results/models/glove" if code == "en" else f"{code}/results/models/{code}"
        )

    def prepare(self) -> None:
        compileall.compile_dir(Path(affixvec.__file__).parent, quiet=1)  # as installing does
        workflow(self.folder / "default", "results/msr_scores.csv", "results/models/glove")
        for code, settings in OVERLAYS.items():
            (self.folder / code).mkdir(exist_ok=True)
            (self.folder / code / "config.yaml").write_text(yaml.safe_dump(settings))
            workflow(self.folder / code, f"results/models/{code}")

    def running_text(self, tokens: int) -> list[str]:
        """The first words and marks of the Wikipedia sample, in their own case."""
        text = "".join(
            bz2.decompress(f.read_bytes()).decode()
            for f in sorted(self.data.glob("wikipedia/AA/*"))[:10]
        )
        return re.findall(r"\w+|[^\w\s]", re.sub(r"<.*?>", "", text))[:tokens]

    @cached_property
    def counts(self) -> Counts:
        return Counts.load(self.folder / "default/results/cache/counts.parquet")

    def glove(self, words: int) -> Vectors:
        """The default vectors with one word each: the MSR words and then others, up to `words`."""
        vectors = Vectors.load(self.model / "vectors")
        asked = vectors.index.find(self._msr[["a", "b", "c"]].to_numpy().ravel())
        positions = np.concatenate([asked[asked >= 0], np.arange(len(vectors))])
        first = np.sort(np.unique(vectors.entries[positions], return_index=True)[1])
        return vectors.subset(np.sort(positions[first][:words]))

    @cached_property
    def _msr(self) -> pd.DataFrame:
        return pd.read_parquet(self.folder / "default/results/cache/questions/msr.parquet")

    @cached_property
    def questions(self) -> pd.DataFrame:
        """The 7,000 that the default vectors cover."""
        return self._msr[~self._msr["section"].str.contains("NNPOS")].reset_index(drop=True)

    def vector_file(self, words: int, suffix: str) -> Path:
        if not (path := self.folder / f"vectors-{words}.{suffix}").exists():
            write_vectors(self.glove(words), path)
        return path

    def text(self, tokens: int) -> Path:
        """Words drawn by their English frequency, with capitals, punctuation and paragraphs."""
        if not (path := self.folder / f"text-{tokens}.txt").exists():
            random, shares = np.random.default_rng(0), self.counts.per_billion
            words = np.array(self.counts.words, object)
            gaps = np.array([" "] * 85 + [", "] * 8 + [". The "] * 6 + [".\n"], object)
            with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
                for _ in range(tokens // 100_000):
                    drawn = random.choice(words, 100_000, p=shares / shares.sum())
                    file.write("".join(drawn + random.choice(gaps, 100_000)))
        return path

    def tokens(self, number: int) -> Path:
        """That text, tokenized."""
        if not (path := self.folder / f"tokens-{number}.txt").exists():
            with replacing(path) as draft, draft.open("wb") as file:
                write_tokens([Piece(str(self.text(number)))], file)
        return path

    def unknown_words(self, number: int, code: str = "en") -> list[str]:
        """Real words that the vectors lack, frequent ones first, then with an ending."""
        words = np.array(Counts.load(self.model_of(code) / "counts.parquet").words, object)
        vectors = Vectors.load(self.model_of(code) / "vectors")
        pool = np.concatenate([words, words[:100_000] + "ish"])
        return pool[vectors.find(pool) < 0][:number].tolist()

    def news_sized(self, words: int) -> Path:
        """word2vec binary as Google News has it: cased, mostly phrases, real vectors among them."""
        if not (path := self.folder / f"news-{words}.bin").exists():
            real, random = self.glove(words // 10), np.random.default_rng(0)
            plain = [w for w in real.words if w.isalpha() and w.islower()]
            names = dict.fromkeys(w for w in real.words if " " not in w)
            known = len(names)
            for i in range(2 * words):
                first, second = plain[i % len(plain)], plain[i // len(plain)]
                names[first.upper() if i < len(plain) else f"{first.title()}_{second.title()}"] = (
                    None
                )
            listed = list(names)[:words]
            table = random.standard_normal((words, 300), np.float32)
            table[:known] = real.table[real.find(listed[:known])]
            write_vectors(Vectors(listed, np.arange(words), table, np.ones(words)), path)
        return path
