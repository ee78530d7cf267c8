# snakemake --profile profiles/slurm; see docs/cluster.md. profiles/default applies as well.
executor: slurm
jobs: 100
latency-wait: 60

# Add slurm_partition and slurm_account here if your cluster has no defaults for them.
default-resources:
  mem_mb: 1000
  runtime: 15  # minutes

# Enough for the built-in studies, with room to spare
set-resources:
  replicates: {mem_mb: 2000, runtime: 60}
  cohort: {mem_mb: 2000, runtime: 15}
  splits: {mem_mb: 2000, runtime: 15}
  summary: {mem_mb: 2000, runtime: 15}
