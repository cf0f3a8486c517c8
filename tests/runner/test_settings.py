from dataclasses import asdict

import pandas as pd
import pytest
import wordfreq
import yaml
from project import Project

import affixvec
from affixvec.analogy.methods import METHODS
from affixvec.paper.thresholds import Thresholds
from affixvec.runner.plan import Plan
from affixvec.settings import PIPELINE, resolve


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"rules": {"min_pair": 3}}, r"rules\.min_pair .*did you mean rules\.min_pairs"),
        ({"embeddings": {"x": {"pth": "f"}}}, r"embeddings\.x\.pth"),
        ({"rules": {"min_similarity": 2}}, r"rules\.min_similarity.*maximum"),
        ({"rules": {"min_pairs": 2.5}}, r"rules\.min_pairs"),
        ({"analogy": {"min_cosine": "nan"}}, r"analogy\.min_cosine"),
        ({"methods": ["cosine"]}, "methods"),
        ({"use": ["glove+mine"]}, "'mine' is not among"),
        ({"use": ["sg"]}, "needs a `corpus`"),
        ({"counts": "no/such.tsv"}, r"such\.tsv: no such file"),
        ({"analogies": {"msr": {"url": "http://localhost/q"}}}, r"analogies\.msr\.hash"),
        ({"results": str(PIPELINE / "tests"), "counts": __file__}, "may overwrite"),
    ],
)
def test_a_fault_names_its_key(given, message):
    with pytest.raises(affixvec.InputError, match=message):
        Plan(resolve(given))


def test_text_that_means_a_number_is_one():
    given = {"rules": {"min_pairs": "30", "min_frequency": "1e3"}, "corpus": {"lowercase": "false"}}
    settings = resolve(given | {"use": "glove"})
    assert settings["rules"] == {
        "branching_factor": 10,
        "min_frequency": 1000,
        "min_similarity": 0.2,
        "min_pairs": 30,
    }
    assert settings["corpus"]["lowercase"] is False and settings["use"] == ["glove"]


def test_a_path_replaces_a_download_along_with_its_member():
    assert resolve({"analogies": {"msr": "q.zip"}})["analogies"]["msr"] == {"path": "q.zip"}


@pytest.mark.parametrize(
    "overlay", sorted(PIPELINE.glob("configs/*.yaml")), ids=lambda path: path.stem
)
def test_shipped_overlays_are_valid(overlay):
    given = yaml.safe_load(overlay.read_text())
    plan = Plan(resolve(given | {"corpus": given.get("corpus", {}) | {"path": __file__}}))
    assert plan.embeddings


def test_short_and_long_forms_merge_alike_in_any_order(tmp_path, language):
    layers = [{"corpus": "texts"}, {"corpus": {"lowercase": "false"}}]
    assert resolve(*layers) == resolve(*layers[::-1])
    project = Project(tmp_path, language, counts={}, corpus="text.txt", results="./out")
    (tmp_path / "text.txt").write_text("Cats purr")
    project.run("out/cache/counts.parquet", "--config", "corpus={lowercase: false}")
    assert set(pd.read_parquet(tmp_path / "out/cache/counts.parquet")["word"]) == {"Cats", "purr"}
    project.run("out/mrs_scores.csv", fails=True)
    assert "Did you mean out/msr_scores.csv?" in project.output and "models/toy" in project.output


def test_a_later_source_replaces_an_earlier_one():
    written = yaml.safe_load((PIPELINE / "config.yaml").read_text())  # as by `affixvec init`
    download = {"url": "http://localhost/v", "hash": "md5:0"}
    assert resolve(written, {"embeddings": {"sg": download}})["embeddings"]["sg"] == download
    with pytest.raises(affixvec.InputError, match=r"gn\.hash.*sha256sum"):
        Plan(resolve({"embeddings": {"gn": {"url": "http://localhost/other.gz"}}}))


def test_each_embedding_has_the_frequencies_of_its_own_language(tmp_path, language):
    project = Project(tmp_path, language, counts={}, use=["es", "toy"])
    words = wordfreq.top_n_list("es", 500, "small")
    (tmp_path / "es.txt").write_text(
        "".join(f"{w} {i}.5 1\n" for i, w in enumerate(words)), "utf-8"
    )
    project.settings["embeddings"] = {
        "es": "es.txt",
        "toy": {"path": "vectors.bin", "sorted_by_frequency": True},
    }
    files = "results/cache/counts.parquet", "results/cache/embeddings/toy/counts.parquet"
    project.run(*files)
    firsts = [pd.read_parquet(tmp_path / file)["word"][0] for file in files]
    assert firsts == ["de", language.vectors.words[0]] and "language to be es" in project.output


def test_the_library_has_the_workflows_defaults():
    assert asdict(Thresholds()) == resolve()["rules"] | resolve()["analogy"]
    assert set(resolve()["methods"]) == set(METHODS)
