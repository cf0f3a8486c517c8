"""`snakemake --logger affixvec`. Snakemake finds its plugins by this package's name."""

from affixvec.runner.display import LogHandler

__all__ = ["LogHandler"]
