# The settings, and the helpers that all rules share.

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
# These write the same output, so they share a stamp: going from one to another must change it.
MAKE_VECTORS = ("import_vectors", "train", "count_vectors")
PROTOCOLS = ("paper", "held_out")
# Steps in a conda environment use the same library as this process.
os.environ.update(AFFIXVEC_LIBRARY=str(Path(affixvec.__file__).parents[1]))


def half_the_cores(wildcards):
    """For steps that have others to run beside: two jobs use one machine better than one can."""
    shared = workflow.local_exec and not workflow.remote_exec and workflow.resource_settings.cores
    return min(THREADS, max(shared // 2, 1)) if shared else THREADS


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
        # A folder each: Snakemake remembers listings, and would miss a stamp written after one.
        kind = "vectors" if step in MAKE_VECTORS else step
        path = Path(CACHE, "stamps", "-".join([kind, *wildcards]), "stamp.json")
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
        return int(
            base_mb + per_input * sum(f.stat().st_size for f in files if f.is_file()) / 2**20
        )

    return function
