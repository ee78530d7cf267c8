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
  example1-p2000:
    grid: {example: [main1, appendix1], n: [100, 200], p: 2000}
    methods: *single
    replicates: 200
  light-p1000:
    grid: {example: [2a, 2b, 2c, 2d], n: [100, 200], p: 1000, r: [0.5, 0.8], censoring: light}
    exclude: [{example: 2a, n: 200}]
    methods: *single
    replicates: 500
  light-p2000:
    grid: {example: [2a, 2b, 2c, 2d], n: [100, 200], p: 2000, r: [0.5, 0.8], censoring: light}
    methods: *single
    replicates: 200
  heavy-p1000:
    grid: {example: [2b, 2c, 2d], n: 200, p: 1000, r: [0.5, 0.8], censoring: heavy}
    replicates: 500
  heavy-p2000:
    grid: {example: [2a, 2b, 2c, 2d], n: [100, 200], p: 2000, r: [0.5, 0.8], censoring: heavy}
    replicates: 200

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

figures:
  agreement:
    kind: agreement
    caption: Our value against the published one, for every cell of Tables 1-13.
    height: 4.5
