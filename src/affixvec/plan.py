"""What a run is to do, worked out from its settings before any work starts."""

import glob
from collections.abc import Iterator
from functools import cached_property
from math import ceil
from pathlib import Path

from affixvec.errors import InputError
from affixvec.formats.corpus import Piece
from affixvec.settings import PIPELINE, Settings
from affixvec.shards import corpus_files, plan_shards

_SETS = ("embeddings", "analogies", "similarity", "categories", "synonyms", "preferences")
_REMOTE = ("url", "conda", "pypi")
_PREDICT = ("negative", "hierarchical_softmax", "subsample", "epochs", "seed", "workers")
_COUNT = ("positions", "weighting", "reduce")
PAPER_EXAMPLES = "paper-examples"  # the questions of the paper's Tables 3 and 4


class Plan:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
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
                    raise InputError(f"setting {name}.hash: each download needs its hash")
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
        if self.is_download(name):
            return []
        if name == "corpus":
            return self._corpus_files
        path = Path(self.source(name)["path"]).expanduser()
        if not path.exists():
            raise InputError(f"no such file (setting {name})", path)
        return sorted(_with_companions(path))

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


def _length(value: str | list[str]) -> int:
    return 1 if isinstance(value, str) else len(value)


def _with_companions(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield from (file for file in path.rglob("*") if file.is_file())
        return
    yield path
    yield from path.parent.glob(f"{glob.escape(path.name)}.*.npy")  # gensim's arrays
    other = {".questions": ".answers", ".answers": ".questions", ".qst": ".ans"}.get(path.suffix)
    if other and path.with_suffix(other).exists():
        yield path.with_suffix(other)
