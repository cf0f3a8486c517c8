import pytest
import yaml

import affixvec
from affixvec.plan import Plan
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
