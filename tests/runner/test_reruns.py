"""Real Snakemake runs: exactly the stale steps rerun, and the result equals a clean run's."""

import io
import os
import shutil

import pandas as pd
import pytest
from planted import Language
from project import Project

import affixvec
from affixvec.formats.export import write_vectors
from affixvec.paper.rules import pairs_of
from affixvec.runner import stamps

LAST = {"answers", "scores"}
FROM_OPERATORS = {"operators", "predictions", *LAST}
THRESHOLDS = [
    ("analogy", "min_cosine", 0.97, LAST),
    ("rules", "min_pairs", 150, {"rules", *FROM_OPERATORS}),
    ("rules", "min_similarity", 0.8, {"rules", *FROM_OPERATORS}),
    ("rules", "min_frequency", 80_000, {"candidates", "rules", *FROM_OPERATORS}),
    ("rules", "branching_factor", 30, {"affixes", "candidates", "rules", *FROM_OPERATORS}),
]


def answers_of(project):
    return pd.read_parquet(project.folder / "results/msr_answers.parquet")


def assert_library_agrees(project, vectors, language):
    """The library keeps no cache, so its answers are those of a clean run."""
    thresholds = project.settings["rules"] | project.settings.get("analogy", {})
    questions, answers = language.questions(), answers_of(project)
    for protocol, hidden in (("paper", ()), ("held_out", pairs_of(questions))):
        model = affixvec.fit(vectors, counts=language.counts, exclude_pairs=hidden, **thresholds)
        for method, run in answers[answers["protocol"] == protocol].groupby("method"):
            assert run["answer"].fillna("").tolist() == [
                a or "" for a in model.analogies(questions, method)
            ]
        folder = "all" if protocol == "paper" else "without_msr"
        rules = pd.read_parquet(
            project.folder / f"results/cache/embeddings/toy/{folder}/rules.parquet"
        )
        assert rules.to_numpy().tolist() == model.paper_rules.to_numpy().tolist()


@pytest.mark.filterwarnings("ignore::affixvec.InputWarning")
def test_each_threshold_reruns_its_steps(tmp_path, language):
    project = Project(tmp_path / "changed", language, rules={"min_pairs": 20}, analogy={})
    project.run()
    assert "matrix+cosmul" in project.output.split("results/msr_scores.csv\n")[-1]
    scores = pd.read_csv(io.StringIO(project.read("msr_scores.csv")))
    assert " ".join(scores) == (
        "embedding method protocol questions covered correct accuracy accuracy_covered "
        "adjectives nouns verbs"
    )
    assert len(scores) == 10
    assert project.run() == set()
    for section, name, value, steps in THRESHOLDS:
        before = answers_of(project)
        project.settings[section][name] = value
        assert project.run() == steps
        assert not answers_of(project).equals(before), f"{name} changed nothing"
        assert_library_agrees(project, language.vectors, language)
    clean = Project(tmp_path / "clean", language, **project.settings)
    clean.run("--cores", "1")
    assert clean.read("msr_answers.csv") == project.read("msr_answers.csv")


def test_edited_code_and_replaced_files_rerun_their_steps(tmp_path, language):
    project = Project(tmp_path / "changed", language, methods=["cosadd", "matrix+cosadd"])
    library = project.own_library()
    project.run()

    module = library / "paper/operators.py"
    module.write_text(
        module.read_text().replace("operators[rule] = matrix", "operators[rule] = matrix.T")
    )
    before = project.read("msr_answers.csv")
    assert project.run() == FROM_OPERATORS
    assert project.read("msr_answers.csv") != before

    # Of the same size and no newer, and with Snakemake's own records gone.
    file, other = project.folder / "vectors.bin", Language().vectors
    old = file.stat()
    other.table[:] = other.table[::-1].copy()
    write_vectors(other, file)
    os.utime(file, ns=(old.st_atime_ns, old.st_mtime_ns))
    shutil.rmtree(project.folder / ".snakemake")
    assert project.run("--dry-run") == set() and "import_vectors" in project.output
    assert project.run() == {"import_vectors", "baselines", "rules", *FROM_OPERATORS}

    clean = Project(tmp_path / "clean", language, **project.settings)
    clean.env = project.env
    write_vectors(other, clean.folder / "vectors.bin")
    clean.run()
    assert clean.read("msr_answers.csv") == project.read("msr_answers.csv")


def test_faults_in_settings_and_files_get_one_plain_message(tmp_path, language):
    project = Project(tmp_path, language)
    assert project.run("--config", "rules={min_pair: 3}", fails=True) == set()
    assert project.output.splitlines()[-1].startswith("Error: unknown setting rules.min_pair")
    file = tmp_path / "vectors.bin"
    file.write_bytes(file.read_bytes()[:-9])
    project.run("results/cache/embeddings/toy/vectors", fails=True)
    assert "Error: vectors.bin: truncated in record 1600" in project.output.splitlines()[-6:]
    assert "Traceback" not in project.output


@pytest.mark.parametrize(
    "statement",
    ["import affixvec.x", "from affixvec import x as y", "from . import x", "from .x import f"],
)
def test_stamps_follow_every_import_and_ignore_comments(tmp_path, monkeypatch, statement):
    (package := tmp_path / "affixvec").mkdir()
    (package / "step.py").write_text(f"def main():\n    {statement}\n")
    monkeypatch.setattr(stamps, "_PACKAGE", package)
    hashes = []
    for text in (
        "def f(): return 1",
        'def f():\n    "Doc."\n    return 1  # so',
        "def f(): return 2",
    ):
        (package / "x.py").write_text(text)
        stamps.code_hash.cache_clear(), stamps._parsed.cache_clear()
        hashes.append(stamps.code_hash(package / "step.py"))
    assert hashes[0] == hashes[1] != hashes[2]
