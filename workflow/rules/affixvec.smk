# The method `affixvec`, and the saved model.


rule lexicon:
    """The frequent words."""
    input:
        stamp=stamp("lexicon"),
        counts=counts_file("counts.parquet"),
        vectors=VECTORS,
    output:
        lexicon=directory(f"{CACHE}/embeddings/{{embedding}}/lexicon"),
    log:
        f"{LOGS}/lexicon/{{embedding}}.log",
    priority: 1
    conda:
        ENV
    threads: half_the_cores
    resources:
        mem_mb=memory(2000),
    script:
        "../scripts/lexicon.py"


rule families:
    """Rule families, and the weights of the ranking."""
    input:
        stamp=stamp("families"),
        lexicon=rules.lexicon.output.lexicon,
        held_out=held_out_questions,
    output:
        ranker=directory(f"{LEARNED}/families"),
    log:
        f"{LOGS}/families/{{embedding}}-{{pairs}}.log",
    priority: 1
    conda:
        ENV
    resources:
        mem_mb=2000,
    script:
        "../scripts/families.py"


rule ranked:
    """Each question's best answer."""
    input:
        stamp=stamp("ranked"),
        questions=rules.questions.output.questions,
        vectors=VECTORS,
        lexicon=rules.lexicon.output.lexicon,
        ranker=rules.families.output.ranker,
    output:
        ranked=f"{LEARNED}/ranked/{{questions}}.parquet",
    log:
        f"{LOGS}/ranked/{{embedding}}-{{pairs}}-{{questions}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500),
    script:
        "../scripts/ranked.py"


rule ablation:
    """Accuracy from each source of evidence, with intervals."""
    input:
        unpack(ablation_inputs),
        stamp=stamp("ablation", {"embeddings": DENSE, "protocols": PROTOCOLS}),
        questions=rules.questions.output.questions,
    output:
        ablation=f"{RESULTS}/{{questions}}_ablation.csv",
    log:
        f"{LOGS}/ablation/{{questions}}.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=memory(1500),
    script:
        "../scripts/ablation.py"


ALL_PAIRS = f"{CACHE}/embeddings/{{embedding}}/all"


rule rule_table:
    """The paper's rules and the families' rules, with examples and quality."""
    input:
        stamp=stamp("rule_table"),
        lexicon=rules.lexicon.output.lexicon,
        ranker=f"{ALL_PAIRS}/families",
        rules=f"{ALL_PAIRS}/rules.parquet",
    output:
        rules=f"{RESULTS}/rules/{{embedding}}.parquet",
    log:
        f"{LOGS}/rule_table/{{embedding}}.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=2000,
    script:
        "../scripts/rule_table.py"


rule model:
    """Add the unknown-word model, and save what `affixvec.load` opens."""
    input:
        stamp=stamp("model", settings["analogy"]),
        vectors=VECTORS,
        lexicon=rules.lexicon.output.lexicon,
        ranker=f"{ALL_PAIRS}/families",
        rules=f"{ALL_PAIRS}/rules.parquet",
        operators=f"{ALL_PAIRS}/operators.npy",
    output:
        model=directory(f"{RESULTS}/models/{{embedding}}"),
    log:
        f"{LOGS}/model/{{embedding}}.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=memory(2000),
    script:
        "../scripts/model.py"
