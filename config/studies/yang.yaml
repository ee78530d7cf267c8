title: Sufficient screening for censored data
source: >-
  Supplement to Yang, Yuan and Yin, Sufficient variable screening for ultrahigh-dimensional right
  censored data via independence measures
description: >-
  Censored distance correlation (CDC), its one-stage and two-stage extensions, and ten competitors
  look for the covariates that affect a censored survival time. The supplement states only the
  design of Table 2, so that table is the test of the methods. The other designs are in the main
  paper, which was not available. Ours were tuned to the printed numbers: where they agree that
  confirms nothing, and where they differ the design is the first suspect.
published: yang.csv

claims:
  - text: In Example 2, marginal screening misses X₄.
    holds: best < 0.5
    values:
      best:
        label: Ps of the best marginal method
        metric: Ps4
        methods: [CDC, QaSIS, CSIR, RCDCS, CRSIS, SVSIR, CRIS, KM, IPOD, LQ]
        where: &hidden {example: [2a, 2b, 2c, 2d]}
  - text: The one-stage and the two-stage procedure find X₄.
    holds: (one > 0.5) * (two > 0.5)
    values:
      one: {label: Ps of CDC₁, metric: Ps4, methods: CDC_1, where: *hidden}
      two: {label: of CDC₂, metric: Ps4, methods: CDC_2, where: *hidden}
  - text: In Example 1, CDC is as good as its best competitor, to within 0.03.
    holds: a >= b - 0.03
    values:
      a: {label: Pa of CDC, metric: Pa, methods: CDC, tables: ["1", "2"]}
      b:
        label: of the best competitor
        metric: Pa
        methods: &marginal [QaSIS, CSIR, RCDCS, CRSIS, SVSIR, CRIS, KM, IPOD, LQ]
        tables: ["1", "2"]
  - text: The lymphoma genes predict survival with a C of about 0.8, in patients not used to fit.
    holds: honest > 0.7
    values:
      fitted: {label: Mean C by the supplement's protocol, metric: C, methods: *marginal, tables: "16", over_methods: mean}
      honest: {label: by the honest one, metric: splits_C, methods: *marginal, tables: "16", over_methods: mean}
  - text: Both procedures raise C on those patients, by 0.01 or more.
    holds: min(one, two) >= marginal + 0.01
    values:
      marginal: {label: Honest mean C of the marginal methods, metric: splits_C, methods: *marginal, tables: "16", over_methods: mean}
      one:
        label: with one stage
        metric: splits_C
        methods: [QaSIS_1, CSIR_1, RCDCS_1, CRSIS_1, SVSIR_1, CRIS_1, KM_1, IPOD_1, LQ_1]
        tables: "16"
        over_methods: mean
      two:
        label: with two
        metric: splits_C
        methods: [QaSIS_2, CSIR_2, RCDCS_2, CRSIS_2, SVSIR_2, CRIS_2, KM_2, IPOD_2, LQ_2]
        tables: "16"
        over_methods: mean

definitions:
  - name: Competitors
    basis: reconstructed
    text: The supplement names them without defining them.
  - name: Weights
    basis: reconstructed
    text: >-
      The weight of an event is 1 / G, with G the Kaplan-Meier curve of the censoring times
      (stated). CDC takes G just before the event, and its competitors at the event.
  - name: Denominators
    basis: reconstructed
    text: The supplement gives the numerators of CDC and of the one-stage score only.
  - name: Selection
    basis: reconstructed
    text: >-
      Of d = floor(n / ln n) places, the marginal method fills floor(0.95 d), and the one-stage or
      two-stage score the rest. Inferred from the gene lists of Tables 14 and 15.
  - name: Two-stage slices
    basis: reconstructed
    text: Two, cut at the median observed time.
  - name: Replicates
    basis: reconstructed
    text: >-
      500 at p = 1000 and 200 at p = 2000, from the steps in which the printed shares move. Those of
      ISIS_C suggest 500 in Tables 1-2 and 300 elsewhere.
  - name: Lymphoma split
    basis: calibrated
    text: >-
      The supplement does not list its 80 test patients. Ours were found by searching for the split
      that gives its genes, so Table 15 tests the methods only in that one split suits all of them.
      Times are rounded to a tenth of a year, as they were recorded.
  - name: Protocol of Table 16
    basis: reconstructed
    text: >-
      The printed values of C come out when the Cox model is fitted on the test patients themselves,
      and not when it is fitted on the training patients. This is an inference from the numbers.

methods:
  CDC: {method: cdc, <<: &stated {published: true, set: paper, basis: stated}}
  CDC_1: {method: cdc, sufficient: one-stage, label: CDC₁, <<: *stated}
  CDC_2: {method: cdc, sufficient: two-stage, label: CDC₂, <<: *stated}
  ISIS_C:
    method: isis-cox
    <<: &reconstructed {published: true, set: paper, basis: reconstructed}
    count_apart: true
    note: Modelled on the R package SIS, with nothing in the supplement to confirm the details.
  QaSIS: {method: qasis, <<: *reconstructed}
  QaSIS_1: {method: qasis, sufficient: one-stage, label: QaSIS₁, <<: *reconstructed}
  QaSIS_2: {method: qasis, sufficient: two-stage, label: QaSIS₂, <<: *reconstructed}
  CSIR: {method: csir, <<: *reconstructed}
  CSIR_1: {method: csir, sufficient: one-stage, label: CSIR₁, <<: *reconstructed}
  CSIR_2: {method: csir, sufficient: two-stage, label: CSIR₂, <<: *reconstructed}
  RCDCS: {method: rcdcs, <<: *reconstructed}
  RCDCS_1: {method: rcdcs, sufficient: one-stage, label: RCDCS₁, <<: *reconstructed}
  RCDCS_2: {method: rcdcs, sufficient: two-stage, label: RCDCS₂, <<: *reconstructed}
  CRSIS: {method: crsis, <<: *reconstructed}
  CRSIS_1: {method: crsis, sufficient: one-stage, label: CRSIS₁, <<: *reconstructed}
  CRSIS_2: {method: crsis, sufficient: two-stage, label: CRSIS₂, <<: *reconstructed}
  SVSIR: {method: svsir, <<: *reconstructed}
  SVSIR_1: {method: svsir, sufficient: one-stage, label: SVSIR₁, <<: *reconstructed}
  SVSIR_2: {method: svsir, sufficient: two-stage, label: SVSIR₂, <<: *reconstructed}
  CRIS: {method: cris, <<: *reconstructed}
  CRIS_1: {method: cris, sufficient: one-stage, label: CRIS₁, <<: *reconstructed}
  CRIS_2: {method: cris, sufficient: two-stage, label: CRIS₂, <<: *reconstructed}
  KM: {method: km, <<: *reconstructed}
  KM_1: {method: km, sufficient: one-stage, label: KM₁, <<: *reconstructed}
  KM_2: {method: km, sufficient: two-stage, label: KM₂, <<: *reconstructed}
  IPOD: {method: ipod, <<: *reconstructed}
  IPOD_1: {method: ipod, sufficient: one-stage, label: IPOD₁, <<: *reconstructed}
  IPOD_2: {method: ipod, sufficient: two-stage, label: IPOD₂, <<: *reconstructed}
  LQ: {method: lq, <<: *reconstructed}
  LQ_1: {method: lq, sufficient: one-stage, label: LQ₁, <<: *reconstructed}
  LQ_2: {method: lq, sufficient: two-stage, label: LQ₂, <<: *reconstructed}

design:
  ties: first

factors:
  example:
    main1:
      label: Example 1 of the main paper
      basis: calibrated
      note: A Cox model with baseline hazard (t - 0.5)**2.
      covariates: {law: ar, rho: 0.8}
      coefficients: {1: 0.35, 2: 0.35, 3: 0.35, 4: 0.35, 5: 0.35}
      error: exponential
      response: 0.5 + cbrt(3 * e * exp(-u) - 0.125)
      censoring: {time: 100 * c}
      published_censoring: "0.019"
    appendix1:
      label: Example 1 of the supplement
      basis: stated
      covariates: {law: ar, rho: 0.8}
      coefficients: {1: 1, 2: 0.9, 9: -0.8, 10: -1}
      response: log(1 + 2 * exp(u + e)) / 2
      censoring: {time: 100 * c}
      published_censoring: "0.008"
    2a:
      label: Example 2 (a)
      <<: &hub
        basis: calibrated
        covariates: {law: hub, rho: r, column: 4}
        coefficients: {1: 1, 2: 1, 3: 1, 4: -3 * sqrt(r)}
      note: The index u is independent of x4, so no marginal method can see x4.
      response: exp(u + 0.4 * e)
    2b: {label: Example 2 (b), <<: *hub, response: log(1 + 2 * exp(3 * u + e)) / 2}
    2c: {label: Example 2 (c), <<: *hub, response: exp(0.5 * u + 0.2 * e)}
    2d: {label: Example 2 (d), <<: *hub, error: cauchy, response: "exp(clip(u + 0.15 * e, -30, 30))"}
  censoring:
    light: {label: light censoring, basis: calibrated, censoring: {rate: 0.02}, published_censoring: 0.01 to 0.03}
    heavy: {label: heavy censoring, basis: calibrated, censoring: {rate: 0.2}, published_censoring: 0.1 to 0.3}

scenarios:
  example1-p1000:
    grid: {example: appendix1, n: [100, 200], p: 1000}
    methods: &single [CDC, CDC_1, CDC_2, QaSIS, CSIR, RCDCS, CRSIS, SVSIR, CRIS, KM, IPOD, LQ, ISIS_C]
    replicates: 500
    few_replicates: 10
  example1-p2000:
    grid: {example: [main1, appendix1], n: [100, 200], p: 2000}
    methods: *single
    replicates: 200
    more_replicates: {ISIS_C: 500}
    few_replicates: 10
  light-p1000:
    grid: {example: [2a, 2b, 2c, 2d], n: [100, 200], p: 1000, r: [0.5, 0.8], censoring: light}
    exclude: [{example: 2a, n: 200}]
    methods: *single
    replicates: 500
    few_replicates: 10
  light-p2000:
    grid: {example: [2a, 2b, 2c, 2d], n: [100, 200], p: 2000, r: [0.5, 0.8], censoring: light}
    methods: *single
    replicates: 200
    more_replicates: {ISIS_C: 300}
    few_replicates: 10
  heavy-p1000:
    grid: {example: [2b, 2c, 2d], n: 200, p: 1000, r: [0.5, 0.8], censoring: heavy}
    replicates: 500
    few_replicates: 10
  heavy-p2000:
    grid: {example: [2a, 2b, 2c, 2d], n: [100, 200], p: 2000, r: [0.5, 0.8], censoring: heavy}
    replicates: 200
    more_replicates: {ISIS_C: 300}
    few_replicates: 10

tables:
  "1":
    caption: Example 1 of the main paper, with p = 2000.
    where: {example: main1}
    methods: *single
    metrics: [Ps1, Ps2, Ps3, Ps4, Ps5, Pa]
    columns: [n, metric]
  "2":
    caption: Example 1 of the supplement.
    where: {example: appendix1}
    methods: *single
    metrics: [Ps1, Ps2, Ps9, Ps10, Pa]
    blocks: [p]
    columns: [n, metric]
  "3":
    caption: Example 2 (a).
    where: {example: 2a, p: [1000, 2000], censoring: [light, heavy], n: [100, 200]}
    methods: *single
    <<: &example2
      metrics: [Ps1, Ps2, Ps3, Ps4, Pa]
      blocks: [p, censoring, n]
      columns: [r, metric]
  "4":
    caption: Example 2 (b) with p = 1000.
    where: {example: 2b, p: 1000, censoring: [light, heavy], n: [100, 200]}
    methods: *single
    <<: *example2
  "5":
    caption: Example 2 (b) with p = 2000.
    where: {example: 2b, p: 2000, censoring: [light, heavy], n: [100, 200]}
    methods: *single
    <<: *example2
  "6":
    caption: Example 2 (c) with p = 1000.
    where: {example: 2c, p: 1000, censoring: [light, heavy], n: [100, 200]}
    methods: *single
    <<: *example2
  "7":
    caption: Example 2 (c) with p = 2000.
    where: {example: 2c, p: 2000, censoring: [light, heavy], n: [100, 200]}
    methods: *single
    <<: *example2
  "8":
    caption: Example 2 (d) with p = 1000.
    where: {example: 2d, p: 1000, censoring: [light, heavy], n: [100, 200]}
    methods: *single
    <<: *example2
  "9":
    caption: Example 2 (d) with p = 2000.
    where: {example: 2d, p: 2000, censoring: [light, heavy], n: [100, 200]}
    methods: *single
    <<: *example2
  "10":
    caption: The competitors with the one-stage (₁) and two-stage (₂) procedures, Example 2 (a).
    where: {example: 2a, censoring: heavy, n: [100, 200]}
    methods: &combined
      [QaSIS_1, QaSIS_2, CSIR_1, CSIR_2, RCDCS_1, RCDCS_2, CRSIS_1, CRSIS_2, SVSIR_1, SVSIR_2,
       CRIS_1, CRIS_2, KM_1, KM_2, IPOD_1, IPOD_2, LQ_1, LQ_2]
    <<: *example2
  "11":
    caption: The competitors with the one-stage (₁) and two-stage (₂) procedures, Example 2 (b).
    where: {example: 2b, censoring: heavy, n: [100, 200]}
    methods: *combined
    <<: *example2
  "12":
    caption: The competitors with the one-stage (₁) and two-stage (₂) procedures, Example 2 (c).
    where: {example: 2c, censoring: heavy, n: [100, 200]}
    methods: *combined
    <<: *example2
  "13":
    caption: The competitors with the one-stage (₁) and two-stage (₂) procedures, Example 2 (d).
    where: {example: 2d, censoring: heavy, n: [100, 200]}
    methods: *combined
    <<: *example2

cohorts:
  main:
    title: The cohort of the main paper
    description: The supplement lists 22 genes for each method, from a cohort that it does not name.
    supply: >-
      To regenerate the table, give a config file that sets these keys under
      studies.yang.cohorts.main. matrix: the expression values, with the genes in the paper's order
      (at least 10,567). outcomes: a sheet with the patients' IDs. time and event: its columns.
      test_column: its column that is 0 for the training patients (about 105) and 1 for the others.
      config/examples/table14.yaml shows the form.
    size: 22
    splits: 0
    genes: {table: "14", published: yang-table14.csv}
  dlbcl:
    title: Diffuse large B-cell lymphoma
    description: The data are those of Rosenwald et al. (2002), from the SurvSet package.
    survset: DLBCL
    methods:
      [QaSIS, QaSIS_1, QaSIS_2, CSIR, CSIR_1, CSIR_2, RCDCS, RCDCS_1, RCDCS_2, CRSIS, CRSIS_1,
       CRSIS_2, SVSIR, SVSIR_1, SVSIR_2, CRIS, CRIS_1, CRIS_2, KM, KM_1, KM_2, IPOD, IPOD_1, IPOD_2,
       LQ, LQ_1, LQ_2]
    test_rows:
      [9, 12, 13, 14, 17, 18, 22, 26, 33, 36, 39, 41, 44, 46, 50, 52, 53, 54, 59, 62, 65, 67, 73,
       75, 76, 79, 82, 83, 84, 85, 86, 88, 96, 98, 101, 103, 108, 110, 112, 114, 117, 121, 124,
       127, 129, 130, 140, 142, 146, 152, 156, 157, 158, 159, 161, 165, 168, 173, 178, 180, 182,
       193, 194, 196, 199, 200, 201, 206, 209, 210, 212, 214, 216, 222, 225, 226, 227, 230, 232,
       239]
    in_sample: true
    ridge: 0  # the supplement's model, so that the protocols differ in nothing else
    genes: {table: "15", published: yang-table15.csv}
    prediction: {table: "16", published: yang-table16.csv}

figures:
  "1":
    kind: concordance
    number: "1"
    cohort: dlbcl
    caption: C by the supplement's protocol. The hollow marks are the values of the published Table 16.
  protocols:
    kind: protocols
    cohort: dlbcl
    caption: C under each protocol, with one standard error for the means over splits.
    height: 3.6
  survival:
    kind: survival
    cohort: dlbcl
    methods: *marginal
    caption: >-
      Kaplan-Meier curves of the test patients, with 95% bands, under the honest protocol on the
      main split. Time is in years.
    height: 6
  agreement:
    kind: agreement
    caption: Our value against the published one, for every cell of Tables 1-13.
    height: 4.5
