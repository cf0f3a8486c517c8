# Baselines, answers and scores.


rule baselines:
    """The methods that learn nothing, and which questions the embedding covers."""
    input:
        stamp=stamp("baselines", lambda w: {"names": f"{w.questions} and {w.embedding}"}),
        questions=rules.questions.output.questions,
        vectors=VECTORS,
    output:
        baselines=f"{CACHE}/embeddings/{{embedding}}/baselines/{{questions}}.parquet",
    log:
        f"{LOGS}/baselines/{{embedding}}-{{questions}}.log",
    priority: 1
    conda:
        ENV
    threads: half_the_cores
    resources:
        mem_mb=memory(1000),
    script:
        "../scripts/baselines.py"


rule answers:
    """Every method's answer to every question, with the fallback applied."""
    input:
        unpack(answer_inputs),
        stamp=stamp("answers", answer_settings),
        questions=rules.questions.output.questions,
    output:
        answers=f"{RESULTS}/{{questions}}_answers.parquet",
    log:
        f"{LOGS}/answers/{{questions}}.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    script:
        "../scripts/answers.py"


rule scores:
    """Accuracy overall and per section, and the answers as a spreadsheet."""
    input:
        stamp=stamp("scores"),
        answers=rules.answers.output.answers,
        questions=rules.questions.output.questions,
    output:
        scores=f"{RESULTS}/{{questions}}_scores.csv",
        sections=f"{RESULTS}/{{questions}}_sections.csv",
        groups=f"{RESULTS}/{{questions}}_groups.csv",
        answers=f"{RESULTS}/{{questions}}_answers.csv",
    log:
        f"{LOGS}/scores/{{questions}}.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    script:
        "../scripts/scores.py"


rule tables:
    """The paper's Tables 1 to 5 from our results, as CSV, Markdown and LaTeX."""
    input:
        stamp=stamp(
            "tables",
            files=[PUBLISHED / "paper_scores.csv", PUBLISHED / "paper_examples.csv"],
            values={"published": str(PUBLISHED)},
        ),
        msr=f"{RESULTS}/msr_answers.parquet",
        examples=f"{RESULTS}/{PAPER_EXAMPLES}_answers.parquet",
    output:
        tables=directory(f"{RESULTS}/tables"),
    log:
        f"{LOGS}/tables.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    script:
        "../scripts/tables.py"


rule sweep_point:
    """Rules, operators and predictions for other thresholds. The matrices are not kept."""
    input:
        stamp=stamp("sweep_point", thresholds("min_similarity", "min_pairs")),
        candidates=upstream(
            f"{CACHE}/{{owner}}candidates{{at}}.parquet", "branching_factor", "min_frequency"
        ),
        questions=rules.questions.output.questions,
        vectors=VECTORS,
        held_out=held_out_questions,
    output:
        predictions=f"{LEARNED}/sweep/{{questions}}{{at}}.parquet",
    log:
        f"{LOGS}/sweep_point/{{embedding}}-{{pairs}}-{{questions}}{{at}}.log",
    conda:
        ENV
    threads: half_the_cores
    resources:
        mem_mb=memory(3000),
    script:
        "../scripts/sweep_point.py"


rule sweep:
    """Accuracy over the grid of thresholds, with a plot."""
    input:
        unpack(sweep_inputs),
        stamp=stamp(
            "sweep",
            {
                "points": sweep_points(),
                "embeddings": DENSE,
                "questions": settings["sweep"]["questions"],
                "min_cosine": settings["sweep"]["min_cosine"],
            },
        ),
    output:
        sweep=f"{RESULTS}/sweep.csv",
        plot=f"{RESULTS}/sweep.svg",
    log:
        f"{LOGS}/sweep.log",
    conda:
        ENV
    resources:
        mem_mb=1000,
    script:
        "../scripts/sweep.py"
