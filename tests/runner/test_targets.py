"""The other targets, end to end on tiny inputs."""

import io
import json

import pandas as pd
import pytest
from gensim.models import KeyedVectors
from project import ROOT, Project

import affixvec


def table(project, name):
    return pd.read_csv(io.StringIO(project.read(name)))


def test_corpus_training_and_count_models(tmp_path, language):
    project = Project(
        tmp_path,
        language,
        use=["toy", "sg", "sparse", "toy+sg"],
        embeddings={"toy": "vectors.bin", "sparse": {"train": "count", "positions": True}},
        counts={},
        corpus={"path": "texts", "shard_mb": 0.2},
        training={"dimensions": 16, "epochs": 1, "workers": 1},
        methods=["cosmul"],
        compare=["msr"],
        similarity=dict.fromkeys(["rw", "men", "rg"], "rated.txt"),
    )
    (tmp_path / "rated.txt").write_text("the of 9\nthe past 3\nsmall plural 5\nthe zzz 1\n")
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a.txt").write_text(language.text(6000, 0), "utf-8")
    project.run("results/count_vs_predict.csv")
    scores = table(project, "count_vs_predict.csv").set_index(["embedding", "task"])
    assert list(scores) == ["method", "score", "coverage"]
    assert scores.loc[("toy+sg", "msr"), "score"] == scores.loc[("toy", "msr"), "score"] == 1
    assert scores.loc[("sparse", "men"), "coverage"] == 0.75
    assert table(project, "agreement.csv").loc[:, "both_right":].sum(axis=1).round(4).eq(1).all()

    shards = {
        file: file.stat().st_mtime_ns for file in tmp_path.glob("results/cache/corpus/counts/*")
    }
    project.settings["rules"] = {
        "branching_factor": 3,
        "min_frequency": 5,
        "min_similarity": 0,
        "min_pairs": 5,
    }
    project.settings["analogy"] = {"min_cosine": 0.1}
    project.hide_gensim()  # the trained vectors are up to date
    assert project.run("results/count_vs_predict.csv") == {"answers", "comparison"}
    (tmp_path / "texts/b.txt").write_text("one more file")
    project.run("results/cache/counts.parquet")
    assert len(shards) == 2 and all(
        file.stat().st_mtime_ns == then for file, then in shards.items()
    )
    assert (
        pd.read_parquet(tmp_path / "results/cache/counts.parquet").set_index("word")["count"][
            "more"
        ]
        == 1
    )


@pytest.mark.slow
def test_model_sweep_and_report_as_a_module(tmp_path, language):
    grid = {
        "branching_factor": 10,
        "min_frequency": 1000,
        "min_similarity": 0.2,
        "min_pairs": [20, 9999],
    }
    project = Project(
        tmp_path,
        language,
        results="out",
        sweep=grid,
        expand="words.txt",
        treebanks={"toy": "ud"},
        similarity={"rw": "rated.txt"},
        unknown_words={"hide_below": 60_000, "test_above": 100, "segmentation": "segmented.tsv"},
    )
    (stem, form), other = language.pairs["negative"][0], language.pairs["small"][0][0]
    plural = language.pairs["plural"][0][1]
    rows = [f"{i}\t{w}\t{other}\tNOUN" + "\t_" * 6 for i, w in enumerate((other, plural), 1)]
    (tmp_path / "ud").mkdir()
    for split, new in (("dev", []), ("test", [f"3\twu{other}\t_\tVERB" + "\t_" * 6])):
        verb = f"3\t{form}\t_\tVERB" + "\t_" * 6
        (tmp_path / f"ud/toy-{split}.conllu").write_text("\n".join(["# text", *rows, verb, *new]))
    (tmp_path / "words.txt").write_text(f"wu{other}\n")
    (tmp_path / "segmented.tsv").write_text(f"wu{other}\twu @@{other}\t010\n")
    (tmp_path / "rated.txt").write_text(f"{stem} {form} 9\n{stem} {other} 1\n{other} wu{other} 9\n")
    with (tmp_path / "questions.txt").open("a") as file:
        file.write("x\t<script>alert(1)</script>\t=1+1\tc\td\n")
    (tmp_path / "Snakefile").write_text(
        f'module inner:\n    snakefile: "{ROOT}/Snakefile"\n    config: config\n'
        "use rule * from inner as inner_*\n"
    )
    targets = [
        "msr_scores.csv",
        "sweep.csv",
        "report.html",
        "expanded/toy.txt",
        "unknown_words.csv",
        "segmentation.csv",
        "msr_ablation.csv",
        "lemmas.csv",
        "tagging.csv",
        "disguises.csv",
        "lexicon/toy.parquet",
    ]
    steps = project.run(*(f"out/{name}" for name in targets), snakefile=tmp_path / "Snakefile")
    assert {"sweep_point", "html_report"} <= steps
    assert len(list(tmp_path.glob("out/cache/candidates*"))) == 1  # the sweep shares it

    sweep, scores = table(project, "sweep.csv"), table(project, "msr_scores.csv")
    same = sweep.query("min_pairs == 20 and min_cosine == 0.68").merge(
        scores, on=["method", "protocol"]
    )
    assert len(sweep) == 32 and len(same) == 4 and (same["correct_x"] == same["correct_y"]).all()

    stamp = json.loads(project.read("cache/stamps/sweep/stamp.json"))
    assert stamp["settings"]["questions"] == "msr"

    model = affixvec.load(tmp_path / "out/models/toy")
    keyed = KeyedVectors.load_word2vec_format(tmp_path / "out/expanded/toy.txt")
    assert keyed[f"wu{other}"].tolist() == model.vectors([f"wu{other}"])[0].tolist()
    rank1 = table(project, "unknown_words.csv").query("hidden").set_index("method")["rank1"]
    assert rank1["affixvec"] > 0.5 > rank1["mean vector"]
    segmented = table(project, "segmentation.csv").query("method == 'affixvec'")
    assert segmented["accuracy"].tolist() == segmented["f1"].tolist() == [1, 1]
    right = table(project, "lemmas.csv").set_index("method")["accuracy"]
    assert (right["affixvec"], right["unchanged"]) == (1, 0.5)
    assert (
        pd.read_parquet(tmp_path / "out/lexicon/toy.parquet").set_index("word")["lemma"][plural]
        == other
    )
    tagging = table(project, "tagging.csv").set_index(["method", "subset"])
    assert tagging.loc["features", "tokens"].tolist() == [4, 1] and len(tagging) == 12
    assert table(project, "disguises.csv")["found"].min() > 0.8
    assert len(table(project, "msr_ablation.csv")) == 8

    page = project.read("report.html")
    assert "alert(1)" in page and "<script>alert" not in page
    assert all(part in page for part in ("&lt;null,wu&gt;", "image/svg+xml", "Tagging", "sha256:"))
    assert ",'=1+1," in project.read("msr_answers.csv")
