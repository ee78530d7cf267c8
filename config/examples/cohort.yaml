# yaml-language-server: $schema=../schema.json
# Real patients: snakemake --cores 2 --configfile config/examples/cohort.yaml
studies:
  breast:
    title: Genes and survival in breast cancer
    methods:
      Default: {method: auto}
      Cox: {method: cox}
      Iterative: {method: iterative}
    cohorts:
      dbcd:
        title: The Dutch breast cancer data
        # For your own files, give matrix, outcomes, time and event in place of survset.
        survset: DBCD
        size: 20
        splits: 10
