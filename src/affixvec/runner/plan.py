"""What a run is to do, worked out from its settings before any work starts."""

import difflib
import glob
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from math import ceil
from pathlib import Path
from typing import Any

from affixvec.corpus.shards import corpus_files, plan_shards
from affixvec.errors import InputError
from affixvec.formats.corpus import Piece
from affixvec.formats.files import data_files, is_floret
from affixvec.runner.downloads import public
from affixvec.settings import PIPELINE, Settings

_SETS = (
    "embeddings",
    "analogies",
    "similarity",
    "categories",
    "synonyms",
    "preferences",
    "relations",
    "treebanks",
)
_REMOTE = ("url", "conda", "pypi")
_PREDICT = ("negative", "hierarchical_softmax", "subsample", "epochs", "seed", "workers")
_COUNT = ("positions", "weighting", "reduce")
PAPER_EXAMPLES = "paper-examples"  # the questions of the paper's Tables 3 and 4


class Plan:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings = _public(settings)
        self.embeddings = list(
            dict.fromkeys(p for name in settings["use"] for p in name.split("+"))
        )
        # Every input by one name: "counts", "corpus", "embeddings.glove", "analogies.msr", ...
        named = {f"{kind}.{name}": s for kind in _SETS for name, s in settings[kind].items()}
        named |= {key: settings[key] for key in ("counts", "corpus", "expand")}
        named["unknown_words.segmentation"] = settings["unknown_words"]["segmentation"]
        self.sources = {name: s for name, s in named.items() if any(map(s.get, ("path", *_REMOTE)))}
        self._check()
        examples = PIPELINE / "workflow/resources/paper_questions.txt"
        self.sources[f"analogies.{PAPER_EXAMPLES}"] = {"path": str(examples)}

    def _check(self) -> None:
        for name in self.embeddings:
            if name not in self.settings["embeddings"]:
                known = ", ".join(self.settings["embeddings"])
                raise InputError(f"setting use: {name!r} is not among the embeddings ({known})")
            if not self.training(name):
                self.source(f"embeddings.{name}")
            elif "corpus" not in self.sources:
                raise InputError(f"setting embeddings.{name}.train: training needs a `corpus`")
        results = Path(self.settings["results"]).resolve()
        for name, source in self.sources.items():
            kind, _, embedding = name.partition(".")
            if not source.get("path"):
                urls, hashes = source.get("url") or "", source.get("hash")
                if not hashes or _length(urls) != _length(hashes):
                    cause = f"setting {name}.hash: each download needs its hash, as sha256:DIGITS"
                    raise InputError(f"{cause}; {_how_to_hash(source)}")
                continue
            wanted = kind != "embeddings" or embedding in self.embeddings
            for file in self.files(name) if wanted else [Path(source["path"])]:
                if file.resolve().is_relative_to(results):
                    cause = f"{name} lies in the results folder, where a run may overwrite it"
                    raise InputError(f"{cause}: keep it elsewhere", file)

    def source(self, name: str) -> Settings:
        if name not in self.sources:
            raise InputError(f"setting {name}: it needs a `path`")
        return self.sources[name]

    def is_download(self, name: str) -> bool:
        return name in self.sources and not self.sources[name].get("path")

    def sets(self, kind: str) -> list[str]:
        """The names of one kind of data set, less those without a source."""
        return [name for name in self.settings[kind] if f"{kind}.{name}" in self.sources]

    def files(self, name: str) -> list[Path]:
        """The user's own files behind a source, companions included."""
        listed = [self._existing(name, "vocabulary")] if "vocabulary" in self.source(name) else []
        if self.is_download(name):
            return listed
        if name == "corpus":
            return self._corpus_files
        return sorted([*_with_companions(self._existing(name, "path")), *listed])

    def _existing(self, name: str, key: str) -> Path:
        if not (path := Path(self.source(name)[key]).expanduser()).exists():
            raise InputError(f"no such file (setting {name})", path)
        return path

    @cached_property
    def _corpus_files(self) -> list[Path]:
        return corpus_files(self.sources["corpus"]["path"])

    def training(self, name: str) -> Settings | None:
        """The settings that bear on a trained embedding; None for one that is read."""
        own = self.settings["embeddings"][name]
        if not own.get("train") or own.get("path"):
            return None
        merged = self.settings["training"] | own
        keys = _COUNT if own["train"] == "count" else _PREDICT
        return {key: merged[key] for key in ("train", "dimensions", "window", "min_count", *keys)}

    def frequencies(self, embedding: str) -> tuple[str, Settings]:
        """Where an embedding's frequencies come from: counts, corpus, or "vectors" with options."""
        own = self.settings["embeddings"][embedding]
        if "counts" in self.sources:
            return "counts", {}
        if own.get("sorted_by_frequency"):
            return "vectors", {"sorted_by_frequency": True}
        if "corpus" in self.sources:
            return "corpus", {}
        return "vectors", {"language": own.get("language") or self.settings["language"]}

    def counts_folder(self, embedding: str) -> str:
        """Below the cache. The first embedding's lie at its top, and others may share them."""
        first, own = self.frequencies(self.embeddings[0])[0], self.frequencies(embedding)[0]
        shared = embedding == self.embeddings[0] or first == own != "vectors"
        return "" if shared else f"embeddings/{embedding}/"

    def is_floret(self, name: str) -> bool:
        path = self.settings["embeddings"][name].get("path")
        return bool(path) and is_floret(Path(path).expanduser())

    def is_dense(self, name: str) -> bool:
        return (self.training(name) or {}).get("reduce") != "none"

    @property
    def needs_excerpt(self) -> bool:
        """A download, or the start of a corpus, is first copied to one file of tokens."""
        return self.is_download("corpus") or bool(self.settings["corpus"]["max_tokens"])

    def shards(self, excerpt: str) -> dict[str, list[Piece]]:
        corpus = self.settings["corpus"]
        size = corpus["shard_mb"] * 2**20
        if not self.needs_excerpt:
            return plan_shards(self.files("corpus"), size)
        # The excerpt is yet to be written. Its size only sets the number of parts, so a guess does.
        most = 6 * (corpus["max_tokens"] or 1e9)
        parts = ceil(
            min(most, 4 * sum(f.stat().st_size for f in self.files("corpus")) or most) / size
        )
        return {f"{part}-of-{parts}": [Piece(excerpt, part, parts)] for part in range(parts)}


def _public(value: Any) -> Any:
    """Settings without the passwords and tokens in their addresses."""
    if not isinstance(value, dict):
        return value
    inner = {key: _public(item) for key, item in value.items()}
    return public(inner) if any(isinstance(value.get(k), str | list) for k in _REMOTE) else inner


def _how_to_hash(source: Settings) -> str:
    if source.get("conda"):
        return f"`conda search --info -c conda-forge '{source['conda']}'` shows it"
    fetch = f"run `pip download --no-deps {source['pypi']}`" if source.get("pypi") else "fetch it"
    return f"{fetch} once and run `sha256sum` on it, or give your copy as `path`"


def _length(value: str | list[str]) -> int:
    return 1 if isinstance(value, str) else len(value)


def _with_companions(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield from data_files(path)
        return
    yield path
    yield from path.parent.glob(f"{glob.escape(path.name)}.*.npy")  # gensim's arrays
    other = {".questions": ".answers", ".answers": ".questions", ".qst": ".ans"}.get(path.suffix)
    if other and path.with_suffix(other).exists():
        yield path.with_suffix(other)


def unknown_target(
    target: str, patterns: list[str], results: str, names: dict[str, list[str]]
) -> str:
    """A message with the targets that the rules' output `patterns` give for these wildcards."""
    found = set()
    for pattern in patterns:
        parts = re.split(r"\{(\w+),?([^{}]*)\}", pattern)  # text, wildcard, constraint, text, ...
        choices = [[text] for text in parts[::3]]
        for at, (name, constraint) in enumerate(zip(parts[1::3], parts[2::3], strict=True)):
            choices.insert(2 * at + 1, names.get(name, constraint.split("|")))
        if not pattern.startswith(f"{results}/cache/"):
            found |= set(map("".join, product(*choices)))
    close = difflib.get_close_matches(target, found, 1)
    hint = f" Did you mean {close[0]}?" if close else ""
    shown = " ".join(sorted(name.removeprefix(f"{results}/") for name in found))
    return f"there is no target {target}.{hint} There are paper_tables and, in {results}/: {shown}"
