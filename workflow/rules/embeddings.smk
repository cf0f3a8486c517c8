# Every embedding, read or trained, in one layout that later steps map into memory.


VECTORS = f"{CACHE}/embeddings/{{embedding}}/vectors"
TOKENS = expand(rules.tokenize_shard.output.tokens, shard=SHARDS)


rule import_vectors:
    """Read a file of vectors."""
    input:
        stamp=stamp(
            "import_vectors",
            floret_settings,
            lambda w: [f"embeddings.{w.embedding}"],
            check=can_read_vectors,
        ),
        counts=floret_counts,
        download=downloads("embeddings.{embedding}"),
    output:
        vectors=directory(VECTORS),
    log:
        f"{LOGS}/import_vectors/{{embedding}}.log",
    wildcard_constraints:
        embedding=trained_as(None),
    priority: 1
    conda:
        ENV
    threads: half_the_cores
    resources:
        mem_mb=6000,
    script:
        "../scripts/import_vectors.py"


rule train:
    """Train skip-gram, CBOW or FastText on the corpus."""
    input:
        stamp=stamp("train", lambda w: plan.training(w.embedding), check=can_train),
        tokens=TOKENS,
        counts=rules.merge_counts.output.counts,
    output:
        vectors=directory(VECTORS),
    log:
        f"{LOGS}/train/{{embedding}}.log",
    wildcard_constraints:
        embedding=trained_as("skipgram", "cbow", "fasttext"),
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=8000,
    script:
        "../scripts/train.py"
