# The settings and inputs of single rules, where they take more than a line.

PUBLISHED = PIPELINE / "workflow/resources"


def owner_of(wildcards):
    """The embedding whose frequencies lie in the folder `owner`."""
    return wildcards.owner.removeprefix("embeddings/").rstrip("/") or plan.embeddings[0]


def counts_inputs(wildcards):
    origin, options = plan.frequencies(embedding := owner_of(wildcards))
    if origin == "vectors":
        options |= {"embedding": embedding, "wordfreq": version("wordfreq")}
    return {
        "stamp": stamp("counts", options, [origin] if origin == "counts" else [])(wildcards),
        "corpus": [f"{CACHE}/corpus/counts.parquet"] if origin == "corpus" else [],
        "vectors": [f"{CACHE}/embeddings/{embedding}/vectors"] if origin == "vectors" else [],
    }


def floret_settings(wildcards):
    """Floret vectors have no words, so they are made for the counted ones."""
    own = settings["embeddings"][wildcards.embedding]
    # Whether a download is floret shows only later; it then takes wordfreq's words.
    floret = plan.is_floret(wildcards.embedding) and "vocabulary" not in own
    return {
        "language": own.get("language") or (settings["language"] if floret else None),
        "floret": floret,
    }


def floret_counts(wildcards):
    counted = plan.frequencies(wildcards.embedding)[0] != "vectors"
    return [counts_file("counts.parquet")(wildcards)] * (
        counted and floret_settings(wildcards)["floret"]
    )


@plain_errors()
def treebanks(wildcards):
    if not (names := plan.sets("treebanks")):
        raise InputError("setting treebanks: name one, as in `treebanks: {ewt: {path: FOLDER}}`")
    return [f"treebanks.{name}" for name in names]


def installed(*peers):
    """Their versions, so that installing a peer reruns the steps that compare with it."""
    return lambda _: {peer: [found.version for found in distributions(name=peer)] for peer in peers}


def excerpt_stamp(wildcards):
    source = {key: value for key, value in plan.source("corpus").items() if key != "shard_mb"}
    values = source | {"language": settings["language"]}
    return stamp("excerpt", values, files=plan.files("corpus"))(wildcards)


def shard_stamp(step):
    corpus, raw = settings["corpus"], not plan.needs_excerpt
    text = {"lowercase": corpus["lowercase"], "encoding": raw and corpus.get("encoding") or "utf-8"}
    text["language"] = settings["language"]
    return stamp(
        step,
        lambda w: text | {"pieces": SHARDS[w.shard]},
        files=lambda w: [Path(piece.path) for piece in SHARDS[w.shard] if raw],
    )


def trained_as(*kinds):
    """A pattern for the embeddings of these kinds. None stands for those that are read."""
    return one_of(
        n for n in settings["embeddings"] if (plan.training(n) or {}).get("train") in kinds
    )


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
        **{s: learned if {*methods_of(s)} & {*methods} else [] for s in ("predictions", "ranked")},
    }


def answer_inputs(wildcards):
    own, questions = answer_settings(wildcards), wildcards.questions
    folder = f"{CACHE}/embeddings"
    return {
        "baselines": [f"{folder}/{e}/baselines/{questions}.parquet" for e in plan.embeddings]
    } | {
        step: [
            f"{folder}/{e}/{pairs_for(p, questions)}/{step}/{questions}.parquet"
            for e, p in own[step]
        ]
        for step in ("predictions", "ranked")
    }


def sweep_points():
    grid = {"embedding": DENSE, "protocol": PROTOCOLS} | {
        n: settings["sweep"][n] for n in settings["rules"]
    }
    return [dict(zip(grid, values)) for values in product(*grid.values())]


def sweep_inputs(wildcards):
    questions, folder, predictions = settings["sweep"]["questions"], f"{CACHE}/embeddings", []
    for point in sweep_points():
        changed = at(point, *settings["rules"])
        learned = f"{folder}/{point['embedding']}/{pairs_for(point['protocol'], questions)}"
        predictions.append(
            f"{learned}/{'sweep' if changed else 'predictions'}/{questions}{changed}.parquet"
        )
    return {
        "predictions": predictions,
        "baselines": [f"{folder}/{embedding}/baselines/{questions}.parquet" for embedding in DENSE],
    }


def ablation_inputs(wildcards):
    folders, questions = [f"{CACHE}/embeddings/{name}" for name in DENSE], wildcards.questions
    return {
        "vectors": [f"{folder}/vectors" for folder in folders],
        "lexicons": [f"{f}/{pairs_for(p, questions)}/lexicon" for f in folders for p in PROTOCOLS],
    }


def context_files(wildcards):
    name = "window{window}-min{min_count}-positions{positions:d}".format(
        **plan.training(wildcards.embedding)
    )
    return expand(rules.count_contexts.output.contexts, contexts=name, shard=SHARDS)


def context_settings(wildcards):
    return dict(
        zip(("window", "min_count", "positions"), map(int, re.findall(r"\d+", wildcards.contexts)))
    )


def for_report(names):
    """Those of these results that this run asks for, or else those that exist."""
    asked = [name for name in names if f"{RESULTS}/{name}.csv" in workflow.dag_settings.targets]
    return asked or [name for name in names if Path(RESULTS, f"{name}.csv").exists()]


def report_settings(wildcards):
    scores = for_report([f"{name}_scores" for name in plan.sets("analogies")]) or ["msr_scores"]
    sets = [name.removesuffix("_scores") for name in scores]
    versions = {name: version(name) for name in ("affixvec", "snakemake")}
    possible = ["lemmas"] * bool(plan.sets("treebanks")) + ["unknown_words", "disguises"]
    possible += ["segmentation"] * ("unknown_words.segmentation" in plan.sources)
    possible += ["tagging"] * bool(plan.sets("treebanks"))
    tables = [name for name in possible if for_report([name])]
    about = {"all": settings, "defaults": resolve(pipeline=PIPELINE), "versions": versions}
    return {"sets": sets, "tables": tables, "embeddings": DENSE} | about


def report_inputs(wildcards):
    own = report_settings(wildcards)
    sets, folders = own["sets"], [f"{CACHE}/embeddings/{embedding}" for embedding in DENSE]
    return {
        "tables": [f"{RESULTS}/{name}.csv" for name in own["tables"]],
        "vectors": [f"{folder}/vectors" for folder in folders],
        "lexicons": [f"{folder}/all/lexicon" for folder in folders],
        "answers": [f"{RESULTS}/{name}_answers.parquet" for name in sets],
        "scores": [f"{RESULTS}/{name}_scores.csv" for name in sets],
        "rules": [f"{RESULTS}/rules/{embedding}.parquet" for embedding in DENSE],
        "sweep": [f"{RESULTS}/sweep.svg" for _ in for_report(["sweep"])],
    }
