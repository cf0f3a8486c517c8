"""The slow tier: the corpus DAGs on real text, a cluster executor and conda."""

import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from project import ROOT, SCORES, Project, program

import affixvec

pytestmark = pytest.mark.slow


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
