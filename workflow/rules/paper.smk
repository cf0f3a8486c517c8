# The paper's method, a rule per step.


LEARNED = f"{CACHE}/embeddings/{{embedding}}/{{pairs}}"


rule affixes:
    """The trie nodes that branch widely enough."""
    input:
        stamp=stamp("affixes", thresholds("branching_factor")),
        counts=rules.counts.output.counts,
    output:
        affixes=f"{CACHE}/{{owner}}affixes{{at}}.parquet",
    log:
        f"{LOGS}/{{owner}}affixes{{at}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(500, 30),
    script:
        "../scripts/affixes.py"


rule candidates:
    """Frequent words that share a stem."""
    input:
        stamp=stamp("candidates", thresholds("min_frequency")),
        counts=rules.counts.output.counts,
        affixes=upstream(f"{CACHE}/{{owner}}affixes{{at}}.parquet", "branching_factor"),
    output:
        candidates=f"{CACHE}/{{owner}}candidates{{at}}.parquet",
    log:
        f"{LOGS}/{{owner}}candidates{{at}}.log",
    conda:
        ENV
    resources:
        mem_mb=2000,
    script:
        "../scripts/candidates.py"


rule rules:
    """The similar pairs, and the rules that have enough of them."""
    input:
        stamp=stamp("rules", thresholds("min_similarity", "min_pairs")),
        candidates=counts_file("candidates.parquet"),
        vectors=VECTORS,
        held_out=held_out_questions,
    output:
        rules=f"{LEARNED}/rules.parquet",
        pairs=f"{LEARNED}/pairs.parquet",
    log:
        f"{LOGS}/rules/{{embedding}}-{{pairs}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500),
    script:
        "../scripts/rules.py"


rule operators:
    """One matrix per rule, all in one file."""
    input:
        stamp=stamp("operators"),
        pairs=rules.rules.output.pairs,
        vectors=VECTORS,
    output:
        operators=f"{LEARNED}/operators.npy",
    log:
        f"{LOGS}/operators/{{embedding}}-{{pairs}}.log",
    conda:
        ENV
    threads: half_the_cores
    resources:
        mem_mb=memory(1500),
    script:
        "../scripts/operators.py"


rule predictions:
    """Each question's nearest word under its operator."""
    input:
        stamp=stamp("predictions"),
        questions=rules.questions.output.questions,
        rules=rules.rules.output.rules,
        operators=rules.operators.output.operators,
        vectors=VECTORS,
    output:
        predictions=f"{LEARNED}/predictions/{{questions}}.parquet",
    log:
        f"{LOGS}/predictions/{{embedding}}-{{pairs}}-{{questions}}.log",
    conda:
        ENV
    threads: half_the_cores
    resources:
        mem_mb=memory(1000),
    script:
        "../scripts/predictions.py"
