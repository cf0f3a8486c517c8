# The settings, and the helpers that all rules share.

import os
import re
import sys
import time
from importlib.metadata import distributions, version
from itertools import product

from snakemake.cli import get_argument_parser
from snakemake.common.configfile import load_configfile
from snakemake.utils import update_config

import affixvec
from affixvec.analogy.methods import methods_of
from affixvec.runner.console import hold_lock, plain_errors, show_errors, show_summary
from affixvec.errors import InputError, speak_utf8, without_secrets
from affixvec.runner.outputs import check_outputs, remember_permissions
from affixvec.runner.plan import PAPER_EXAMPLES, Plan, unknown_target
from affixvec.settings import resolve
from affixvec.runner.stamps import write_stamp

STARTED = time.time()
speak_utf8()
sys.argv[1:] = map(without_secrets, sys.argv[1:])  # Snakemake logs its command line


def config_layers():
    """The user's files and --config, one by one: Snakemake's own merge knows no short forms."""
    given, merged = workflow.config_settings, {}
    files = [*workflow.configfiles[len(given.configfiles) :], *given.configfiles]
    layers = [*map(load_configfile, files), dict(given.config or {})]
    for layer in layers:
        update_config(merged, layer)
    return layers if merged == config else [config]  # a module is given a config of its own


with plain_errors():
    plan = Plan(resolve(*config_layers(), pipeline=PIPELINE))
    settings = plan.settings
    RESULTS = settings["results"]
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
os.environ.update(AFFIXVEC_LIBRARY=str(Path(affixvec.__file__).parents[1]), PYTHONUTF8="1")


def half_the_cores(wildcards):
    """For steps that have others to run beside: two jobs use one machine better than one can."""
    shared = workflow.local_exec and not workflow.remote_exec and workflow.resource_settings.cores
    return min(THREADS, max(shared // 2, 1)) if shared else THREADS


def one_of(names):
    return "|".join(re.escape(name) for name in names) or "(?!)"


wildcard_constraints:
    embedding=one_of(settings["embeddings"]),
    questions=one_of([*settings["analogies"], PAPER_EXAMPLES]),
    # Where an embedding's frequencies lie: see `Plan.counts_folder`.
    owner=r"(embeddings/[^/]+/)?",
    # All pairs (protocol paper), or all but those of one set of questions (held_out).
    pairs=r"all|without_[^/]+",
    # Thresholds that differ from the settings, for the sweep: @min_pairs=25@min_similarity=0.4
    at=r"(@[a-z_]+=[-+0-9.e]+)*",


def stamp(step, values=None, sources=None, files=None, check=None):
    """The stamp of a step, as an input function. Arguments are values or functions of wildcards.

    `values` are the step's settings, `sources` the names of the data sets that it reads, and
    `files` any further files. Before any job runs, `check(wildcards, outputs)` may refuse the run,
    unless the outputs are newer than the stamp.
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
        path = Path(
            CACHE,
            "stamps",
            "-".join(Path(kind, *filter(None, wildcards)).parts),
            "stamp.json",
        )
        script = PIPELINE / "workflow/scripts" / f"{step}.py"
        if not workflow.is_main_process:
            return str(path)
        # Snakemake notes the checksums of a failed job's inputs too, and would take it for done.
        workflow.dag.max_checksum_file_size = 0
        dry_run = workflow.executor_plugin is None or workflow.dryrun  # or --dag, --lint, ...
        outputs = outputs_of(step, wildcards)
        if not dry_run:
            hold_lock(Path(RESULTS))
            check_outputs(outputs)
        path = write_stamp(path, script, own, paths, dry_run)
        if not dry_run:
            remember_permissions(outputs, path)
            if check and not is_up_to_date(outputs, path):
                check(wildcards, outputs)
        return str(path)

    return function


def outputs_of(step, wildcards):
    """By the step's script, since a module may have renamed its rule."""
    ours = (rule for rule in workflow.rules if str(rule.script) == f"../scripts/{step}.py")
    paths = (Path(file.apply_wildcards(wildcards)) for rule in ours for file in rule.output)
    return [path for path in paths if path.is_relative_to(RESULTS)]


def is_up_to_date(outputs, stamp):
    return all(path.exists() and path.stat().st_mtime >= stamp.stat().st_mtime for path in outputs)


@plain_errors()
def check_targets():
    """Name the targets that there are, in place of Snakemake's "no rule to produce"."""
    alone = workflow.is_main_process and len(workflow.included_stack) == 1
    if not (alone and "snakemake" in sys.argv[0]):
        return
    # The workflow itself is told its targets only after it has been read.
    for target in get_argument_parser().parse_known_args(sys.argv[1:])[0].targets:
        path = target if os.path.isabs(target) else os.path.relpath(target)
        if not (workflow.is_rule(target) or any(r.is_producer(path) for r in workflow.rules)):
            names = {"questions": plan.sets("analogies"), "embedding": DENSE}
            patterns = [str(file) for rule in workflow.rules for file in rule.output]
            raise InputError(unknown_target(target, patterns, RESULTS, names))


def counts_file(name):
    """A file that follows from an embedding's frequencies, as an input function."""
    return lambda wildcards: f"{CACHE}/{plan.counts_folder(wildcards.embedding)}{name}"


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
    return lambda w: pattern.format(
        at=at(thresholds(*names)(w), *names),
        owner=w.owner if "owner" in w.keys() else plan.counts_folder(w.embedding),
    )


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
