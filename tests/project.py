"""A folder with tiny inputs, in which tests run the real Snakemake."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
SCORES = "results/msr_scores.csv"


def program(name):
    if not shutil.which(name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name} on PATH")
    return shutil.which(name)


class Project:
    def __init__(self, folder, language, **settings):
        self.folder, self.env = folder, {}
        folder.mkdir(exist_ok=True)
        language.write(folder)
        self.settings = {
            "use": ["toy"],
            "embeddings": {"toy": "vectors.bin"},
            "counts": "counts.tsv",
            "analogies": {"msr": "questions.txt"},
            "rules": {"min_pairs": 20},
        } | settings

    def own_library(self):
        """Run on a copy of the library, which the test may edit."""
        shutil.copytree(ROOT / "src/affixvec", self.folder / "lib/affixvec")
        self.env["PYTHONPATH"] = str(self.folder / "lib")
        return self.folder / "lib/affixvec"

    def hide_gensim(self):
        (self.folder / "sitecustomize.py").write_text("import sys; sys.modules['gensim'] = None")
        self.env["PYTHONPATH"] = str(self.folder)

    def start(self, *arguments, snakefile=ROOT / "Snakefile", **options):
        (self.folder / "mine.yaml").write_text(yaml.safe_dump(self.settings))
        command = [
            sys.executable,
            "-m",
            "snakemake",
            "-s",
            snakefile,
            "--cores",
            "2",
            "--configfile",
            "mine.yaml",
        ]
        env = os.environ | {"AFFIXVEC_CACHE": str(self.folder / "downloads")} | self.env
        return subprocess.Popen(
            [*command, "--notemp", *(arguments or [SCORES])],
            cwd=self.folder,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, *arguments, fails=False, **options):
        """Run to the end. Returns the names of the steps that ran, and keeps the output."""
        before = self._logs()
        process = self.start(*arguments, **options)
        self.output = process.communicate()[0]
        assert (process.returncode != 0) == fails, self.output[-3000:]
        return {log.parts[0].removesuffix(".log") for log, _ in self._logs() - before}

    def _logs(self):
        logs = self.folder / self.settings.get("results", "results") / "logs"
        return {(log.relative_to(logs), log.stat().st_mtime_ns) for log in logs.rglob("*.log")}

    def read(self, name):
        return (self.folder / self.settings.get("results", "results") / name).read_text("utf-8")
