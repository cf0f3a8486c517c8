# Downloads, and the questions and counts in one layout whatever their source.


rule download:
    """Fetch a pinned source into the user's cache folder."""
    input:
        stamp=stamp("download", sources=lambda w: [w.source]),
    output:
        receipt=f"{CACHE}/downloads/{{source}}.json",
    log:
        f"{LOGS}/download/{{source}}.log",
    wildcard_constraints:
        source=one_of(plan.sources),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=500,
    script:
        "../scripts/download.py"


rule questions:
    """Read a set of analogy questions."""
    input:
        stamp=stamp("questions", sources=lambda w: [f"analogies.{w.questions}"]),
        download=downloads("analogies.{questions}"),
    output:
        questions=f"{CACHE}/questions/{{questions}}.parquet",
    log:
        f"{LOGS}/questions/{{questions}}.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    script:
        "../scripts/questions.py"


rule counts:
    """Word frequencies from the user's table, the corpus, the order of the rows, or wordfreq."""
    input:
        unpack(counts_inputs),
        download=downloads("counts"),
    output:
        counts=f"{CACHE}/{{owner}}counts.parquet",
    log:
        f"{LOGS}/{{owner}}counts.log",
    conda:
        ENV
    resources:
        mem_mb=2000,
    script:
        "../scripts/counts.py"
