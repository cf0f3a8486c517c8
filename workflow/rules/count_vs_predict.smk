# Count vectors, and the comparison with predictive ones.


TASKS = [
    f"{kind}.{name}"
    for kind in ("similarity", "categories", "synonyms", "preferences", "relations")
    for name in plan.sets(kind)
]
COMPARED = [
    name
    for name in settings["compare"]
    if f"analogies.{name}" in plan.sources or name not in settings["analogies"]
]


rule count_contexts:
    """Co-occurrences in one shard. Embeddings with the same contexts share them."""
    input:
        stamp=stamp("count_contexts", context_settings),
        tokens=rules.tokenize_shard.output.tokens,
        counts=rules.merge_counts.output.counts,
    output:
        contexts=f"{CACHE}/corpus/contexts/{{contexts}}/{{shard}}.npz",
    log:
        f"{LOGS}/count_contexts/{{contexts}}-{{shard}}.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=3000,
    script:
        "../scripts/count_contexts.py"


rule count_vectors:
    """Add the shards up, weight them, and perhaps reduce them."""
    input:
        stamp=stamp("count_vectors", lambda w: plan.training(w.embedding)),
        contexts=context_files,
        counts=rules.merge_counts.output.counts,
    output:
        vectors=directory(VECTORS),
    log:
        f"{LOGS}/count_vectors/{{embedding}}.log",
    wildcard_constraints:
        embedding=trained_as("count"),
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=memory(2000, 4),
    script:
        "../scripts/count_vectors.py"


rule tasks:
    """Similarity, categories, synonyms, preferences and relations, for one embedding."""
    input:
        stamp=stamp("tasks", {"tasks": TASKS}, TASKS),
        download=downloads(*TASKS),
        vectors=VECTORS,
    output:
        table=f"{CACHE}/embeddings/{{embedding}}/tasks.parquet",
    log:
        f"{LOGS}/tasks/{{embedding}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1000),
    script:
        "../scripts/tasks.py"


rule comparison:
    """All embeddings on all tasks, and where their analogies agree."""
    input:
        stamp=stamp("comparison", {"embeddings": plan.embeddings, "analogies": COMPARED}),
        tasks=expand(rules.tasks.output.table, embedding=plan.embeddings),
        answers=expand(rules.answers.output.answers, questions=COMPARED),
    output:
        scores=f"{RESULTS}/count_vs_predict.csv",
        agreement=f"{RESULTS}/agreement.csv",
    log:
        f"{LOGS}/comparison.log",
    conda:
        ENV
    resources:
        mem_mb=2000,
    script:
        "../scripts/comparison.py"
