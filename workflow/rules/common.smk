"""Settings, the lock, and the functions that rules use to name their inputs."""

import os
import re
import time
from importlib.metadata import version
from itertools import product

import affixvec
from affixvec.console import hold_lock, plain_errors, show_errors, show_summary
from affixvec.plan import PAPER_EXAMPLES, Plan
from affixvec.settings import resolve
from affixvec.stamps import write_stamp

STARTED = time.time()

with plain_errors():
    settings = resolve(config, PIPELINE)
    plan = Plan(settings)
    RESULTS = settings["results"].rstrip("/")
    CACHE, LOGS = f"{RESULTS}/cache", f"{RESULTS}/logs"
    EXCERPT = f"{CACHE}/corpus/excerpt.txt"
    SHARDS = plan.shards(EXCERPT) if "corpus" in plan.sources else {}

ENV = str(PIPELINE / "envs/affixvec.yaml")
THREADS = settings["threads"]
DENSE = [name for name in plan.embeddings if plan.is_dense(name)]
PROTOCOLS = ("paper", "held_out")
# Steps in a conda environment use the same library as this process.
os.environ.update(AFFIXVEC_LIBRARY=str(Path(affixvec.__file__).parents[1]))


def one_of(names):
    return "|".join(re.escape(name) for name in names) or "(?!)"


wildcard_constraints:
    embedding=one_of(settings["embeddings"]),
    questions=r"[A-Za-z0-9][A-Za-z0-9_.-]*",
    # All pairs (protocol paper), or all but those of one set of questions (held_out).
    pairs=r"all|without_[^/]+",
    # Thresholds that differ from the settings, for the sweep: @min_pairs=25@min_similarity=0.4
    at=r"(@[a-z_]+=[-+0-9.e]+)*",


def stamp(step, values=None, sources=None, files=None):
    """The stamp of a step, as an input function. Arguments are values or functions of wildcards.

    `values` are the step's settings, `sources` the names of the data sets that it reads, and
    `files` any further files.
    """

    @plain_errors()
    def function(wildcards):
        own, names, more = (
            given(wildcards) if callable(given) else given for given in (values, sources, files)
        )
        own, paths = dict(own or {}), list(more or [])
        for name in names or []:
            own.setdefault("sources", {})[name] = plan.source(name)
            paths += plan.files(name)
        path = Path(CACHE, "stamps", step, f"{'-'.join(wildcards) or step}.json")
        script = PIPELINE / "workflow/scripts" / f"{step}.py"
        if not workflow.is_main_process:
            return str(path)
        dry_run = workflow.executor_plugin is None or workflow.dryrun  # or --dag, --lint, ...
        if not dry_run:
            hold_lock(Path(RESULTS))
        return str(write_stamp(path, script, own, paths, dry_run))

    return function


def downloads(*names):
    """The downloads among these sources, as an input function. Names may hold wildcards."""
    return lambda wildcards: [
        f"{CACHE}/downloads/{name}.json"
        for name in (name.format(**wildcards) for name in names)
        if plan.is_download(name)
    ]


def thresholds(*names):
    """Some of the thresholds under `rules`, as a function of the wildcard `at`."""

    def function(wildcards):
        changed = dict(item.split("=") for item in wildcards.get("at", "").split("@")[1:])
        return {n: float(changed[n]) if n in changed else settings["rules"][n] for n in names}

    return function


def at(values, *names):
    """The wildcard `at` for those of the named `values` that differ from the settings."""
    return "".join(f"@{n}={values[n]:.15g}" for n in names if values[n] != settings["rules"][n])


def upstream(pattern, *names):
    """An earlier step's output, which only the named thresholds affect."""
    return lambda wildcards: pattern.format(at=at(thresholds(*names)(wildcards), *names))


def pairs_for(protocol, questions):
    return "all" if protocol == "paper" else f"without_{questions}"


def held_out_questions(wildcards):
    if wildcards.pairs == "all":
        return []
    return f"{CACHE}/questions/{wildcards.pairs.removeprefix('without_')}.parquet"


def memory(base_mb, per_input=1.3):
    """A memory request that grows with the step's input files."""

    def function(wildcards, input):
        files = (file for name in input for file in [Path(name), *Path(name).glob("*")])
        return int(base_mb + per_input * sum(f.stat().st_size for f in files if f.is_file()) / 2**20)

    return function


COUNTS_FROM = next((name for name in ("counts", "corpus") if name in plan.sources), "wordfreq")
PUBLISHED = PIPELINE / "workflow/resources"


def counts_stamp():
    if COUNTS_FROM == "wordfreq":
        return stamp("counts", {"language": settings["language"], "wordfreq": version("wordfreq")})
    return stamp("counts", sources=["counts"] if COUNTS_FROM == "counts" else [])


def excerpt_stamp(wildcards):
    source = {key: value for key, value in plan.source("corpus").items() if key != "shard_mb"}
    return stamp("excerpt", source, files=plan.files("corpus"))(wildcards)


def shard_stamp(step):
    corpus, raw = settings["corpus"], not plan.needs_excerpt
    text = {"lowercase": corpus["lowercase"], "encoding": raw and corpus.get("encoding") or "utf-8"}
    return stamp(
        step,
        lambda w: text | {"pieces": SHARDS[w.shard]},
        files=lambda w: [Path(piece.path) for piece in SHARDS[w.shard] if raw],
    )


def trained_as(*kinds):
    """A pattern for the embeddings of these kinds. None stands for those that are read."""
    return one_of(n for n in settings["embeddings"] if (plan.training(n) or {}).get("train") in kinds)


def answer_settings(wildcards):
    """Which methods run, and for each that learns, on which embeddings and under which protocols."""
    methods, protocols = settings["methods"], PROTOCOLS
    if wildcards.questions == PAPER_EXAMPLES:
        methods, protocols = ["matrix+cosmul"], ["paper"]
    learned = list(product(DENSE, protocols))
    return settings["analogy"] | {
        "use": settings["use"],
        "embeddings": plan.embeddings,
        "methods": methods,
        "predictions": learned if any(m.startswith("matrix+") for m in methods) else [],
        "ranked": learned if "affixvec" in methods else [],
    }


def answer_inputs(wildcards):
    own, questions = answer_settings(wildcards), wildcards.questions
    folder = f"{CACHE}/embeddings"
    return {"baselines": [f"{folder}/{e}/baselines/{questions}.parquet" for e in plan.embeddings]} | {
        step: [f"{folder}/{e}/{pairs_for(p, questions)}/{step}/{questions}.parquet" for e, p in own[step]]
        for step in ("predictions", "ranked")
    }


def sweep_points():
    grid = {"embedding": DENSE, "protocol": PROTOCOLS} | {n: settings["sweep"][n] for n in settings["rules"]}
    return [dict(zip(grid, values)) for values in product(*grid.values())]


def sweep_inputs(wildcards):
    questions, folder, predictions = settings["sweep"]["questions"], f"{CACHE}/embeddings", []
    for point in sweep_points():
        changed = at(point, *settings["rules"])
        learned = f"{folder}/{point['embedding']}/{pairs_for(point['protocol'], questions)}"
        predictions.append(f"{learned}/{'sweep' if changed else 'predictions'}/{questions}{changed}.parquet")
    return {
        "predictions": predictions,
        "baselines": [f"{folder}/{embedding}/baselines/{questions}.parquet" for embedding in DENSE],
    }


def ablation_inputs(wildcards):
    folders, questions = [f"{CACHE}/embeddings/{name}" for name in DENSE], wildcards.questions
    return {
        "vectors": [f"{folder}/vectors" for folder in folders],
        "lexicons": [f"{folder}/lexicon" for folder in folders],
        "rankers": [f"{f}/{pairs_for(p, questions)}/families" for f in folders for p in PROTOCOLS],
    }


def context_files(wildcards):
    name = "window{window}-min{min_count}-positions{positions:d}".format(**plan.training(wildcards.embedding))
    return expand(rules.count_contexts.output.contexts, contexts=name, shard=SHARDS)


def context_settings(wildcards):
    return dict(zip(("window", "min_count", "positions"), map(int, re.findall(r"\d+", wildcards.contexts))))


def is_at_hand(name):
    """Whether a result exists, or is asked for in this run."""
    return Path(RESULTS, name).exists() or f"{RESULTS}/{name}" in workflow.dag_settings.targets


def report_settings(wildcards):
    sets = [name for name in plan.sets("analogies") if is_at_hand(f"{name}_scores.csv")]
    versions = {name: version(name) for name in ("affixvec", "snakemake")}
    return {"sets": sets or ["msr"], "embeddings": DENSE, "all": settings, "versions": versions}


def report_inputs(wildcards):
    return {
        "answers": [f"{RESULTS}/{name}_answers.parquet" for name in report_settings(wildcards)["sets"]],
        "rules": [f"{RESULTS}/rules/{embedding}.parquet" for embedding in DENSE],
        "sweep": [f"{RESULTS}/sweep.svg"] if is_at_hand("sweep.csv") else [],
    }
