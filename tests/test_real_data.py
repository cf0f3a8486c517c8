"""The slow tier: the default run, the installed package, and the corpus DAGs on real text."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from project import ROOT, SCORES, Project, program

import affixvec

pytestmark = pytest.mark.slow


def call(*command, cwd, **options):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_default_run_from_a_wheel(tmp_path, monkeypatch):
    site, work = tmp_path / "site", tmp_path / "empty"
    call(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, ROOT, cwd=tmp_path)
    work.mkdir()
    targets = [
        "msr_scores.csv",
        "google_scores.csv",
        "report.html",
        "unknown_words.csv",
        "disguises.csv",
    ]
    command = [site / "bin/affixvec", "run", *(f"results/{name}" for name in targets), "--cores", 8]
    assert "matrix+cosmul" in call(*command, cwd=work, env=os.environ | {"PYTHONPATH": str(site)})
    results = work / "results"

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

    monkeypatch.chdir(work)
    snippet = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    exec(snippet, names := {})
    assert "unfollowable" not in names["model"].embedding.words
    neighbours = [word.lower() for word, _ in names["vectors"].most_similar("unfollowable")]
    assert any("follow" in word or word.startswith("un") for word in neighbours)
    assert affixvec.load(results / "models/glove").analogy("walk", "walked", "go") == "went"
    recipes = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/recipes.md").read_text("utf-8"), re.S
    )
    (work / "my-model").symlink_to(results / "models/glove")
    exec("\n".join(recipe for recipe in recipes if "torch" not in recipe), names := {})
    assert names["doc"][1].lemma_ == "study" and names["doc"][3].vector.any()
    assert "study" in names["counter"].vocabulary_ and "studies" not in names["counter"].vocabulary_
    page = (results / "report.html").read_text("utf-8")
    assert "&lt;null,ness&gt;" in page and "fuck" not in page[page.index('id="rules"') :][:20_000]


def on_wikipedia(folder, language, shared, overlay):
    """A shipped overlay with its paths replaced, on a few files and with short training."""
    project = Project(folder, language)
    project.env["AFFIXVEC_CACHE"] = os.environ.get("AFFIXVEC_CACHE", "")
    project.settings = settings = yaml.safe_load((ROOT / f"configs/{overlay}.yaml").read_text())
    settings["corpus"] |= {"path": str(shared / "wikipedia/AA/wiki_0[0-3].bz2"), "shard_mb": 3}
    settings["training"] = {"dimensions": 32, "epochs": 1, "workers": 1}
    return project


def test_the_papers_dag_gives_the_same_on_a_cluster(tmp_path, language, shared):
    from affixvec.corpus.tokens import count_corpus
    from affixvec.formats.export import write_vectors

    # Stands in for Google News: cased, and without possessives.
    words = count_corpus(shared / "wikipedia/AB/wiki_00.bz2", lowercase=False)
    words = [word for word in words if "'" not in word][:5000]
    stand_in = affixvec.Vectors.of(words, np.random.default_rng(0).normal(size=(5000, 32)))
    write_vectors(stand_in, tmp_path / "gn.bin")
    local, cluster = (on_wikipedia(tmp_path / name, language, shared, "paper") for name in "lc")
    for project in (local, cluster):
        project.settings["embeddings"]["gn"]["path"] = str(tmp_path / "gn.bin")
        project.settings["methods"] = ["cosadd", "cosmul", "matrix+cosmul"]
    assert {"count_shard", "train", "tables"} <= local.run("paper_tables", SCORES)
    (submit := tmp_path / "submit").write_text('#!/bin/sh\nsh "$1" >/dev/null 2>&1 &\necho $!\n')
    submit.chmod(0o755)
    options = [
        "--executor",
        "cluster-generic",
        "--cluster-generic-submit-cmd",
        submit,
        "--jobs",
        "4",
    ]
    cluster.run("paper_tables", SCORES, *options, "--seconds-between-status-checks", "1")
    assert "Submitted job" in cluster.output
    names = [f"tables/table{n}.{suffix}" for n in "12345" for suffix in ("csv", "md", "tex")]
    for name in ["msr_answers.csv", *names]:
        assert cluster.read(name) == local.read(name)
    assert re.search(r"gn\+sg,matrix\+cosmul,paper,all,.*,85\.0", local.read("tables/table2.csv"))
    assert len(pd.read_csv(tmp_path / "l/results/tables/table3.csv")) == 8 * 3

    local.settings["rules"] = {
        "branching_factor": 9,
        "min_frequency": 9000,
        "min_similarity": 0.3,
        "min_pairs": 20,
    }
    local.settings["analogy"] = {"min_cosine": 0.5}
    assert local.run() == {
        "affixes",
        "candidates",
        "rules",
        "operators",
        "predictions",
        "answers",
        "scores",
    }


def test_count_against_predict(tmp_path, language, shared):
    project = on_wikipedia(tmp_path, language, shared, "count_vs_predict")
    project.settings["categories"]["ap"]["path"] = str(shared / "categories/ap.csv")
    project.settings["relations"]["semeval"]["path"] = str(shared / "semeval")
    project.settings |= {"use": ["cbow-hs", "explicit", "llr", "svd"], "compare": ["msr"]}
    project.run("results/count_vs_predict.csv")
    table = pd.read_csv(tmp_path / "results/count_vs_predict.csv")
    assert set(table["task"]) == {"msr", "rw", "men", "rg", "ap", "semeval"}
    assert set(table.query("method == 'matrix+cosmul'")["embedding"]) == {"cbow-hs", "svd"}
    assert table.query("embedding == 'explicit' and task == 'men'")["score"].item() > 0.1


def test_steps_run_in_the_conda_environment(tmp_path, language):
    program("conda")
    plain, conda = (Project(tmp_path / name, language) for name in ("plain", "conda"))
    plain.run()
    conda.env["CONDA_CHANNELS"] = "conda-forge"
    conda.run(
        "results/msr_scores.csv",
        "--sdm",
        "conda",
        "--conda-prefix",
        Path.home() / ".cache/affixvec-ci/envs",
    )
    assert "Activating conda environment" in conda.output
    assert conda.read("msr_scores.csv") == plain.read("msr_scores.csv")
