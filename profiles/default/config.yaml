# Snakemake reads these defaults only from this folder, beside the Snakefile.
scheduler: greedy
# Rules hand their jobs to warm workers; without this, each would first start another Snakemake.
force-use-threads: true
# Weighing every waiting job each time that a core comes free takes longer than a short job.
scheduler-subsample: 16
show-failed-logs: true
quiet: [host, reason]
# A killed run resumes as it is; workflow/rules/common.smk holds the lock instead.
# Outputs are renamed into place when whole, so none is ever incomplete.
ignore-incomplete: true
nolock: true
# File names carry a hash of settings, code and inputs, which says more than Snakemake's records.
rerun-triggers: [mtime]
