"""Fetch pinned data into the user's cache, once. Only a file with the right hash gets its name."""

import asyncio
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from affixvec.errors import InputError
from affixvec.formats.files import replacing

Source = Mapping[str, Any]  # `path`; or `url`, `conda` or `pypi`, with `hash`
RETRIES = 3


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("AFFIXVEC_CACHE") or user_cache_path("affixvec"))


def locate(source: Source) -> Path:
    """The local path of a source, downloading it first if need be."""
    if source.get("path"):
        return Path(source["path"]).expanduser()
    from filelock import FileLock

    hashes = _listed(source["hash"])
    key = hashlib.sha256(" ".join(hashes).encode()).hexdigest()[:16]
    folder = cache_folder() / key
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder.is_dir() and any(folder.iterdir())):
            parts = folder.with_suffix(".parts")  # finished parts outlive a broken run
            with replacing(folder) as draft:
                draft.mkdir()
                _download(source, hashes, parts, draft)
            shutil.rmtree(parts, ignore_errors=True)
    return next(path for path in folder.iterdir() if not path.name.startswith("."))


def read_options(source: Source) -> dict[str, Any]:
    """The keys of a source that are arguments of its reader."""
    keys = ("encoding", "member", "allow_pickle", "ignore_header_count")
    return {key: source[key] for key in keys if source.get(key) is not None}


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _download(source: Source, hashes: list[str], parts: Path, folder: Path) -> None:
    if source.get("url"):
        pinned = zip(_listed(source["url"]), hashes, strict=True)
        files = [_retrieve(url, known, parts / str(i)) for i, (url, known) in enumerate(pinned)]
        with files[0].replace(folder / files[0].name).open("ab") as whole:
            for file in files[1:]:
                with file.open("rb") as part:
                    shutil.copyfileobj(part, whole)
    elif source.get("conda"):
        _spacy_from_conda(source["conda"], hashes[0], parts, folder)
    else:
        _wheel(source["pypi"], hashes[0], folder)


def _retrieve(url: str, known: str, folder: Path) -> Path:
    import pooch

    name = Path(urlsplit(url).path).name or "download"
    fetcher = pooch.create(
        folder, "", registry={name: known}, urls={name: url}, retry_if_failed=RETRIES
    )
    pooch.get_logger().setLevel("WARNING")
    print(f"Downloading {name} to {folder.parent.parent}", file=sys.stderr)
    try:
        return Path(fetcher.fetch(name, progressbar=True))
    except (OSError, ValueError) as error:
        raise InputError(f"the download failed: {error}", url) from None


def _spacy_from_conda(spec: str, known: str, parts: Path, folder: Path) -> None:
    """Of a conda-forge package with a spaCy pipeline, keep the vocabulary."""
    from rattler import Gateway
    from rattler.package_streaming import extract

    async def query() -> list[Any]:
        gateway = Gateway(cache_dir=parts / "repodata")
        found = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
        return [record for records in found for record in records]

    try:
        records = asyncio.run(query())
    except Exception as error:  # rattler's errors share no base class
        raise InputError(f"conda-forge cannot be reached: {error}", spec) from None
    urls = [record.url for record in records if known == f"sha256:{record.sha256.hex()}"]
    if not urls:
        raise InputError(f"conda-forge has no such package with the hash {known}", spec)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        extract(_retrieve(urls[0], known, parts), Path(scratch))
        vocabulary = next(Path(scratch).rglob("key2row"), None)
        if vocabulary is None:
            raise InputError("the package holds no spaCy pipeline", spec)
        vocabulary.parent.rename(folder / spec.split("=")[0])


def _wheel(spec: str, known: str, folder: Path) -> None:
    """Download a wheel from the user's package index. It is never installed or run."""
    with tempfile.TemporaryDirectory() as scratch:
        pinned = Path(scratch, "pinned.txt")
        pinned.write_text(f"{spec} --hash={known}\n")
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += ["--ignore-requires-python", "--dest", str(folder), "-r", str(pinned)]
        print(f"Downloading {spec} to {cache_folder()}", file=sys.stderr)
        pip = subprocess.run(command, capture_output=True, text=True)
    if pip.returncode:
        raise InputError(f"the download failed: {pip.stderr.strip()[-600:]}", spec)
