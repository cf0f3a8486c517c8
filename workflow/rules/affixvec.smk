# The lexicon, the method `affixvec`, and the saved model.


rule lexicon:
    """Links, paradigms, families and affixes."""
    input:
        stamp=stamp("lexicon"),
        counts=counts_file("counts.parquet"),
        vectors=VECTORS,
        held_out=held_out_questions,
    output:
        lexicon=directory(f"{LEARNED}/lexicon"),
    log:
        f"{LOGS}/lexicon/{{embedding}}-{{pairs}}.log",
    priority: 1
    conda:
        ENV
    threads: half_the_cores
    resources:
        mem_mb=memory(3000),
    script:
        "../scripts/lexicon.py"


rule ranked:
    """Each question's best answer."""
    input:
        stamp=stamp("ranked"),
        questions=rules.questions.output.questions,
        vectors=VECTORS,
        lexicon=rules.lexicon.output.lexicon,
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
        vectors=VECTORS,
        lexicon=f"{ALL_PAIRS}/lexicon",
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
        counts=counts_file("counts.parquet"),
        vectors=VECTORS,
        lexicon=f"{ALL_PAIRS}/lexicon",
        rules=f"{ALL_PAIRS}/rules.parquet",
        pairs=f"{ALL_PAIRS}/pairs.parquet",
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


rule word_table:
    """Every listed word with its lemma, and every lemma with its parent."""
    input:
        stamp=stamp("word_table"),
        vectors=VECTORS,
        lexicon=f"{ALL_PAIRS}/lexicon",
    output:
        table=f"{RESULTS}/lexicon/{{embedding}}.parquet",
    log:
        f"{LOGS}/word_table/{{embedding}}.log",
    conda:
        ENV
    threads: THREADS
    resources:
        mem_mb=memory(1500),
    script:
        "../scripts/word_table.py"


rule lemmas:
    """Our lemmas and the peers' against the treebanks."""
    input:
        stamp=stamp("lemmas", installed("PyStemmer", "simplemma"), treebanks),
        download=lambda w: downloads(*treebanks(w))(w),
        vectors=VECTORS,
        lexicon=f"{ALL_PAIRS}/lexicon",
    output:
        table=f"{CACHE}/embeddings/{{embedding}}/lemmas.parquet",
    log:
        f"{LOGS}/lemmas/{{embedding}}.log",
    conda:
        ENV
    resources:
        mem_mb=memory(1500),
    script:
        "../scripts/lemmas.py"
