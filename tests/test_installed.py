"""The slow tier: the built wheel on the newest Python, used as someone without a clone would."""

import os
import re
import subprocess
import sys

import pandas as pd
import pytest
import yaml
from project import ROOT, SCORES, program

import affixvec

pytestmark = pytest.mark.slow

NEWEST_PYTHON = "python3.15"
NO_COMPILER = {"CC": "no-such-compiler", "CXX": "no-such-compiler"}
RESULTS = ["google_scores.csv", "report.html", "unknown_words.csv", "disguises.csv"]


class Installed:
    """A new environment with the wheel, and an empty folder to work in."""

    def __init__(self, folder):
        self.work, self.programs = folder / "work", folder / "venv/bin"
        self.work.mkdir()
        self.run(program(NEWEST_PYTHON), "-m", "venv", folder / "venv")
        self.run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        (wheel,) = folder.glob("affixvec-*.whl")
        # As the README has it. pip's cache could hide a package that needs a compiler.
        self.run("pip", "install", "--no-cache-dir", "immutables", CC="true")
        pins = ROOT / "envs/pins.txt"
        self.run("pip", "install", "--no-cache-dir", "--constraint", pins, wheel, **NO_COMPILER)

    def run(self, *command, fails=False, **variables):
        """Returns all that the command printed."""
        path = f"{self.programs}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            list(map(str, command)),
            cwd=self.work,
            env=os.environ | {"PATH": path} | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode != 0) == fails, done.stdout
        return done.stdout


def test_the_wheel_without_gensim_and_then_with_it(tmp_path, monkeypatch, language):
    copy = Installed(tmp_path)
    assert "gensim" not in copy.run("pip", "list")
    targets = [SCORES, *(f"results/{name}" for name in RESULTS)]
    shown = copy.run("affixvec", "run", *targets, "--cores", 8)
    assert "matrix+cosmul" in shown and not re.search(r"\wWarning", shown)
    check_scores(copy.work / "results")
    check_report(copy.work / "results")
    monkeypatch.chdir(copy.work)
    check_examples_in_the_docs(copy.work / "results")
    check_fitting_and_lemmas(copy, language)
    check_adding_gensim(copy, language)
    # The tests that answers stored under Python 3.11 still hold, and those of the file formats.
    copy.run("pip", "install", "--constraint", ROOT / "envs/pins.txt", "pytest", "hypothesis")
    tests = [ROOT / "tests" / name for name in ("test_model.py", "core", "formats")]
    copy.run("pytest", "-q", "-p", "no:cacheprovider", *tests)


def check_scores(results):
    scores = pd.read_csv(results / "msr_scores.csv", index_col=["method", "protocol"])
    covered, overall = 100 * scores["accuracy_covered"], 100 * scores["accuracy"]
    assert (scores["covered"] == 7000).all()
    assert covered["cosadd", "paper"] == pytest.approx(75.8, abs=1)
    assert covered["cosmul", "paper"] == pytest.approx(79.0, abs=1)
    assert covered["matrix+cosmul", "paper"] >= 80.5
    assert overall["affixvec", "paper"] >= 96.3 and overall["affixvec", "held_out"] >= 94
    google = pd.read_parquet(results / "google_answers.parquet").query("protocol == 'paper'")
    semantic = google[~google["section"].str.startswith("gram")].groupby("method")["correct"].mean()
    assert semantic["affixvec"] >= semantic["cosmul"] - 0.001
    hidden = (
        pd.read_csv(results / "unknown_words.csv").query("hidden and method == 'affixvec'").iloc[0]
    )
    assert hidden["rank1"] >= 0.185 and hidden["cosine"] >= 0.42 and hidden["spearman"] >= 0.46
    assert hidden["worst_fifth"] <= 0.035
    assert (pd.read_csv(results / "disguises.csv")["found"] >= [0.95, 0.9, 0.9, 0.9]).all()
    peaks = [re.search(r"memory (\d+) MB", log.read_text()) for log in results.rglob("*.log")]
    assert max(int(peak[1]) for peak in peaks) < 3000


def check_report(results):
    page = (results / "report.html").read_text("utf-8")
    assert "&lt;null,ness&gt;" in page and "fuck" not in page[page.index('id="rules"') :][:20_000]
    assert "python 3.15" in page and not re.search(r"gensim \d", page)


def check_examples_in_the_docs(results):
    """In this process, on the model that the other Python made."""
    snippet = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    exec(snippet, names := {})
    assert "unfollowable" not in names["model"].embedding.words
    neighbours = [word.lower() for word, _ in names["vectors"].most_similar("unfollowable")]
    assert any("follow" in word or word.startswith("un") for word in neighbours)
    assert affixvec.load(results / "models/glove").analogy("walk", "walked", "go") == "went"
    recipes = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/recipes.md").read_text("utf-8"), re.S
    )
    (results.parent / "my-model").symlink_to(results / "models/glove")
    exec("\n".join(recipe for recipe in recipes if "torch" not in recipe), names := {})
    assert names["doc"][1].lemma_ == "study" and names["doc"][3].vector.any()
    assert "study" in names["counter"].vocabulary_ and "studies" not in names["counter"].vocabulary_


def check_fitting_and_lemmas(copy, language):
    language.write(copy.work)
    copy.run("affixvec", "fit", "vectors.bin", "--counts", "counts.tsv", "-o", "planted")
    singular, plural = language.pairs["plural"][0]
    assert copy.run("affixvec", "lemmas", "planted", plural) == f"{plural}\t{singular}\n"
    assert copy.run("affixvec", "lemmas", "results/models/glove", "went") == "went\tgo\n"


def check_adding_gensim(copy, language):
    (copy.work / "text.txt").write_text(language.text(30_000, 0), "utf-8")
    settings = {
        "results": "trained",
        "use": ["sg"],
        "corpus": "text.txt",
        "training": {"dimensions": 32, "epochs": 5, "workers": 1},
        "analogies": {"msr": "questions.txt"},
        "methods": ["cosadd"],
    }
    (copy.work / "sg.yaml").write_text(yaml.safe_dump(settings))
    train = ["affixvec", "run", "trained/msr_scores.csv", "--configfile", "sg.yaml"]
    assert "add it with `affixvec install-gensim`" in copy.run(*train, fails=True)
    (line,) = copy.run("affixvec", "install-gensim", fails=True, **NO_COMPILER).splitlines()
    assert "compiler" in line
    copy.run("affixvec", "install-gensim")
    copy.run(*train)
    scores = pd.read_csv(copy.work / "trained/msr_scores.csv").iloc[0]
    assert scores["covered"] == len(language.questions())
    assert scores["accuracy"] > 0.3  # by chance, under 0.01
