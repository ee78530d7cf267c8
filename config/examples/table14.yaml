# yaml-language-server: $schema=../schema.json
# Table 14 of yang needs a cohort that is not included. This runs the same analysis on another one,
# whose genes have nothing to do with the published lists, so it leaves those out:
# snakemake yang --cores 2 --configfile config/examples/table14.yaml
studies:
  yang:
    cohorts:
      main:
        title: Another lymphoma cohort, in place of the main paper's
        description: The CHOP data of the SurvSet package.
        survset: chop
        genes: {published: null}
        # With the paper's own data, replace the two lines above by:
        # matrix: expression.csv
        # outcomes: patients.csv
        # time: years
        # event: died
        # test_column: tested
