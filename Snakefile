# affixvec: counts → tries → candidate pairs → rules → operators → answers → scores.

from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

if Path("config.yaml").exists():

    configfile: "config.yaml"


PIPELINE = Path(str(workflow.current_basedir.get_path_or_uri(secret_free=True)))


include: "workflow/rules/common.smk"
include: "workflow/rules/inputs.smk"
include: "workflow/rules/gensim.smk"
include: "workflow/rules/retrieve.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/embeddings.smk"
include: "workflow/rules/paper.smk"
include: "workflow/rules/affixvec.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/unknown.smk"
include: "workflow/rules/count_vs_predict.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        f"{RESULTS}/msr_scores.csv",


rule paper_tables:
    input:
        rules.tables.output,


check_targets()


onsuccess:
    show_summary(Path(RESULTS), STARTED)


onerror:
    show_errors(Path(RESULTS), STARTED)
