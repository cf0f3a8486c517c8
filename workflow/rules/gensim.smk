# Checks that refuse a run at its start, if one of its steps would need gensim and lack it.

from snakemake.settings.types import DeploymentMethod

from affixvec.core.optional import has_gensim, require_gensim

IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
LACKS_GENSIM = not (IN_CONDA or has_gensim())


def can_train(wildcards, outputs):
    if LACKS_GENSIM:
        require_gensim("training")


def can_read_vectors(wildcards, outputs):
    source = plan.source(f"embeddings.{wildcards.embedding}")
    if LACKS_GENSIM and source.get("path"):  # a download's format shows only later
        from affixvec.formats.vectors import check_readable

        check_readable(source["path"], source.get("member"), source.get("allow_pickle", False))


def can_write_vectors(wildcards, outputs):
    if LACKS_GENSIM:
        from affixvec.formats.export import format_of

        format_of(outputs[0])
