# Override any key with `--config key=value` or `--configfile my.yaml`.

# With a scenario's name and a replicate's number, the seed fixes that replicate's data.
seed: 1

# Replicates of each scenario: `few` for a quick look, `paper` for the counts that the papers used,
# or a number.
replicates: few

# Replicates per job. Results do not depend on it.
block_size: 250

# The studies that a plain `snakemake` builds. null means those named under `studies` below if
# there are any, and otherwise all of studies/.
run: null

# Your own studies by name, or changes to the built-in ones. See docs/extending.md.
studies: {}
