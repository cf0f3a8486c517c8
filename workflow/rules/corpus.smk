# From raw text to tokens and counts, a job per shard.


rule excerpt:
    """The first `max_tokens` tokens of the corpus, as one file that can be cut into shards."""
    input:
        stamp=excerpt_stamp,
        download=downloads("corpus"),
    output:
        tokens=EXCERPT,
    log:
        f"{LOGS}/excerpt.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=1500,
    script:
        "../scripts/excerpt.py"


rule count_shard:
    """Count the tokens of one shard."""
    input:
        stamp=shard_stamp("count_shard"),
        excerpt=[EXCERPT] if plan.needs_excerpt else [],
    output:
        counts=f"{CACHE}/corpus/counts/{{shard}}.parquet",
    log:
        f"{LOGS}/count_shard/{{shard}}.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=1500,
    script:
        "../scripts/count_shard.py"


rule merge_counts:
    """Add the shards' counts up."""
    input:
        stamp=stamp("merge_counts", {"shards": list(SHARDS)}),
        shards=expand(rules.count_shard.output.counts, shard=SHARDS),
    output:
        counts=f"{CACHE}/corpus/counts.parquet",
    log:
        f"{LOGS}/merge_counts.log",
    conda:
        ENV
    resources:
        mem_mb=3000,
    script:
        "../scripts/merge_counts.py"


rule tokenize_shard:
    """Write the tokens of one shard, for training."""
    input:
        stamp=shard_stamp("tokenize_shard"),
        excerpt=[EXCERPT] if plan.needs_excerpt else [],
    output:
        tokens=f"{CACHE}/corpus/tokens/{{shard}}.txt",
    log:
        f"{LOGS}/tokenize_shard/{{shard}}.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=1500,
    script:
        "../scripts/tokenize_shard.py"
