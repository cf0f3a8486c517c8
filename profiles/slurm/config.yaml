# For a Slurm cluster with a shared file system. Fill in your account and partition.
#   pip install snakemake-executor-plugin-slurm
#   affixvec run paper_tables --profile profiles/slurm --configfile paper.yaml
executor: slurm
jobs: 100
cores: 1000
max-threads: 16
latency-wait: 60
default-resources:
  slurm_account: your-account
  slurm_partition: your-partition
  runtime: 60  # minutes
set-resources:
  excerpt: {runtime: 240}
  train: {runtime: 1440, mem_mb: 16000}
  rival: {runtime: 2880, mem_mb: 24000}
