# Vectors for unknown words, and their measures.


UNKNOWN = settings["unknown_words"]
RATINGS = f"similarity.{UNKNOWN['similarity']}"


rule expand_vectors:
    """The embedding with vectors for the words in `expand`."""
    input:
        stamp=stamp("expand_vectors", sources=["expand"], check=can_write_vectors),
        download=downloads("expand"),
        model=rules.model.output.model,
    output:
        vectors=f"{RESULTS}/expanded/{{embedding}}.{{suffix,txt|bin|kv}}",
    log:
        f"{LOGS}/expand_vectors/{{embedding}}-{{suffix}}.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=memory(3000, 3),
    script:
        "../scripts/expand_vectors.py"


rule rival:
    """FastText with the settings of a trained skip-gram, and its vectors for the rated words."""
    input:
        stamp=stamp(
            "rival",
            lambda w: plan.training(w.embedding) | {"train": "fasttext"},
            [RATINGS],
            check=can_train,
        ),
        download=downloads(RATINGS),
        tokens=TOKENS,
        counts=rules.merge_counts.output.counts,
    output:
        vectors=directory(f"{CACHE}/embeddings/{{embedding}}/rival"),
    log:
        f"{LOGS}/rival/{{embedding}}.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=10000,
    script:
        "../scripts/rival.py"


rule hidden_words:
    """Hide the rare words, fit on the rest, and estimate them."""
    input:
        stamp=stamp(
            "hidden_words",
            {n: UNKNOWN[n] for n in ("hide_below", "test_above", "sample")}
            | {"rules": settings["rules"]},
            [RATINGS],
        ),
        download=downloads(RATINGS),
        model=rules.model.output.model,
        counts=counts_file("counts.parquet"),
        rival=lambda w: (
            [rules.rival.output.vectors]
            if re.fullmatch(trained_as("skipgram"), w.embedding)
            else []
        ),
    output:
        table=f"{CACHE}/embeddings/{{embedding}}/unknown_words.parquet",
    log:
        f"{LOGS}/hidden_words/{{embedding}}.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=memory(3000),
    script:
        "../scripts/hidden_words.py"


rule disguises:
    """Frequent words with marks, clitics and slips."""
    input:
        stamp=stamp("disguises"),
        model=rules.model.output.model,
    output:
        table=f"{CACHE}/embeddings/{{embedding}}/disguises.parquet",
    log:
        f"{LOGS}/disguises/{{embedding}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500),
    script:
        "../scripts/disguises.py"


rule tagging:
    """A part-of-speech tagger, with each way to fill unknown tokens in."""
    input:
        stamp=stamp("tagging", None, treebanks),
        download=lambda w: downloads(*treebanks(w))(w),
        model=rules.model.output.model,
    output:
        table=f"{CACHE}/embeddings/{{embedding}}/tagging.parquet",
    log:
        f"{LOGS}/tagging/{{embedding}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(2000),
    script:
        "../scripts/tagging.py"


rule segments:
    """Our segments and Morfessor's against a segmented word list."""
    input:
        stamp=stamp("segments", installed("morfessor"), ["unknown_words.segmentation"]),
        download=downloads("unknown_words.segmentation"),
        model=rules.model.output.model,
    output:
        table=f"{CACHE}/embeddings/{{embedding}}/segmentation.parquet",
    log:
        f"{LOGS}/segments/{{embedding}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(3000),
    script:
        "../scripts/segments.py"


rule collect:
    """One table over all embeddings."""
    input:
        stamp=stamp("collect", {"embeddings": DENSE}),
        tables=[f"{CACHE}/embeddings/{embedding}/{{table}}.parquet" for embedding in DENSE],
    output:
        table=f"{RESULTS}/{{table,unknown_words|disguises|tagging|segmentation|lemmas}}.csv",
    log:
        f"{LOGS}/collect/{{table}}.log",
    conda:
        ENV
    resources:
        mem_mb=500,
    script:
        "../scripts/collect.py"
