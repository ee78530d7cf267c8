# yaml-language-server: $schema=../schema.json
# A design of your own: snakemake --cores 2 --configfile config/examples/design.yaml
studies:
  snps:
    title: Three variants that affect survival
    methods:
      Default: {method: auto}
      Cox: {method: cox}
      CDC: {method: cdc}
    metrics: [S_median, Pa]
    scenarios:
      variants:
        p: 2000
        covariates: {law: genotypes, frequency: 0.3, rho: 0.7}
        coefficients: {10: 0.7, 200: -0.7}
        response: exp(u + 1.2 * (x500 > 0) + e)
        error: logistic
        censoring: {rate: share}
        grid: {n: [200, 400], share: [0.3, 0.6]}
