title: Beyond the papers
description: >-
  Our own methods beside the papers': the iterative screen, the default for censored times
  (Cuts), and the Gibbs predictor. Tables 1-3 use the designs of the yang supplement, on which
  the iterative screen was developed, so they flatter it. The designs of Tables 5-9 were kept for
  this report: no method was tuned on them, though some resemble designs used in development, which
  had hidden pairs in a chain, heavy censoring and genotypes too. Tables 3, 4 and 10 are negative
  controls, and Table 11 shows known weaknesses. DC-ERank is a simpler score of ours, which Cuts improves on.

claims:
  - text: >-
      On Example 2 with both signs, the iterative screen misses the full active set at most half as
      often as the best published method.
    holds: 1 - a <= (1 - b) / 2
    values:
      a: {label: Its Pa, metric: Pa, methods: Iterative, tables: "1"}
      b:
        label: the best published
        metric: Pa
        tables: "1"
        methods: &published
          [CDC, CDC_1, CDC_2, QaSIS, QaSIS_1, QaSIS_2, CSIR, CSIR_1, CSIR_2, RCDCS, RCDCS_1,
           RCDCS_2, CRSIS, CRSIS_1, CRSIS_2, SVSIR, SVSIR_1, SVSIR_2, CRIS, CRIS_1, CRIS_2, KM,
           KM_1, KM_2, IPOD, IPOD_1, IPOD_2, LQ, LQ_1, LQ_2, ISIS_C]
  - text: On Example 1 it is within 0.03 of the best marginal method.
    holds: a >= b - 0.03
    values:
      a: {label: Its Pa, metric: Pa, methods: Iterative, tables: "2"}
      b:
        label: the best marginal
        metric: Pa
        tables: "2"
        methods: &marginal [CDC, QaSIS, CSIR, RCDCS, CRSIS, SVSIR, CRIS, KM, IPOD, LQ, Cox]
  - text: >-
      With permuted outcomes it keeps the hub no more often than chance, 0.021, to within two
      standard errors.
    holds: a <= 0.021 + 2 * a_se
    values:
      a: {label: Its Ps, metric: Ps4, methods: Iterative, tables: "3"}
      b: {label: the published procedures at least, metric: Ps4, methods: [CDC_1, CDC_2], tables: "3", over_methods: min}
  - text: Nor does it keep an inactive hub more often than that.
    holds: a <= 0.021 + 2 * a_se
    values:
      a: {label: Its Ps, metric: Ps4, methods: Iterative, tables: "4"}
      b: {label: the published procedures at least, metric: Ps4, methods: [CDC_1, CDC_2], tables: "4", over_methods: min}
  - text: It finds a hidden feature that is no hub more often than any published method.
    holds: a > b
    values:
      a: {label: Its Pa, metric: Pa, methods: Iterative, tables: "5"}
      b: {label: the best published, metric: Pa, methods: *published, tables: "5"}
  - text: At 50% and 70% censoring, Cuts is the best marginal method on average.
    holds: a > b
    values:
      a: {label: Its Pa, metric: Pa, methods: Cuts, tables: "7"}
      b: {label: the best other, metric: Pa, methods: *marginal, tables: "7"}
  - text: >-
      It keeps a feature that affects only censoring no more often than chance, 0.037, to within
      two standard errors.
    holds: a <= 0.037 + 2 * a_se
    values:
      a: {label: Its Ps, metric: Ps60, methods: Cuts, tables: "10"}
      b: {label: DC-ERank, metric: Ps60, methods: DC-ERank, tables: "10"}
  - text: The Gibbs predictor explains at least 3 points more than both SMA and LassoCV.
    holds: a >= max(b, c) + 3
    values:
      a: {label: Its AOR, metric: AOR, methods: Gibbs, tables: "8"}
      b: {label: SMA, metric: AOR, methods: SMA, tables: "8"}
      c: {label: LassoCV, metric: AOR, methods: LassoCV, tables: "8"}
  - text: Its R² moves by less than one point from one seed to another.
    holds: a < 1
    values:
      a: {label: Mean spread, metric: spread, methods: Gibbs-2, tables: "9"}

reference: Gibbs

methods:
  Iterative: {method: iterative, basis: ours, compare: true, set: all}
  Cuts: {method: cuts, basis: ours, compare: true, set: all}
  DC-ERank: {method: dc-erank, basis: ours, set: all}
  Marginal: {method: auto, label: Marginal default, set: all}
  Cox: {method: cox, set: all}
  ISIS_C: {method: isis-cox, set: all}
  CDC: {method: cdc, <<: &paper {published: true, set: all}}
  CDC_1: {method: cdc, sufficient: one-stage, label: CDC₁, <<: *paper}
  CDC_2: {method: cdc, sufficient: two-stage, label: CDC₂, <<: *paper}
  QaSIS: {method: qasis, <<: *paper}
  QaSIS_1: {method: qasis, sufficient: one-stage, label: QaSIS₁, <<: *paper}
  QaSIS_2: {method: qasis, sufficient: two-stage, label: QaSIS₂, <<: *paper}
  CSIR: {method: csir, <<: *paper}
  CSIR_1: {method: csir, sufficient: one-stage, label: CSIR₁, <<: *paper}
  CSIR_2: {method: csir, sufficient: two-stage, label: CSIR₂, <<: *paper}
  RCDCS: {method: rcdcs, <<: *paper}
  RCDCS_1: {method: rcdcs, sufficient: one-stage, label: RCDCS₁, <<: *paper}
  RCDCS_2: {method: rcdcs, sufficient: two-stage, label: RCDCS₂, <<: *paper}
  CRSIS: {method: crsis, <<: *paper}
  CRSIS_1: {method: crsis, sufficient: one-stage, label: CRSIS₁, <<: *paper}
  CRSIS_2: {method: crsis, sufficient: two-stage, label: CRSIS₂, <<: *paper}
  SVSIR: {method: svsir, <<: *paper}
  SVSIR_1: {method: svsir, sufficient: one-stage, label: SVSIR₁, <<: *paper}
  SVSIR_2: {method: svsir, sufficient: two-stage, label: SVSIR₂, <<: *paper}
  CRIS: {method: cris, <<: *paper}
  CRIS_1: {method: cris, sufficient: one-stage, label: CRIS₁, <<: *paper}
  CRIS_2: {method: cris, sufficient: two-stage, label: CRIS₂, <<: *paper}
  KM: {method: km, <<: *paper}
  KM_1: {method: km, sufficient: one-stage, label: KM₁, <<: *paper}
  KM_2: {method: km, sufficient: two-stage, label: KM₂, <<: *paper}
  IPOD: {method: ipod, <<: *paper}
  IPOD_1: {method: ipod, sufficient: one-stage, label: IPOD₁, <<: *paper}
  IPOD_2: {method: ipod, sufficient: two-stage, label: IPOD₂, <<: *paper}
  LQ: {method: lq, <<: *paper}
  LQ_1: {method: lq, sufficient: one-stage, label: LQ₁, <<: *paper}
  LQ_2: {method: lq, sufficient: two-stage, label: LQ₂, <<: *paper}
  Gibbs: {method: gibbs, basis: ours, compare: true}
  Gibbs-2: {method: gibbs, basis: ours, label: "Gibbs, another seed", options: {seed: 2}, set: rest}
  SMA: {method: sma, set: rest}
  LassoCV: {function: "surescreen.study.peers:lasso_cv", compare: false, note: scikit-learn's defaults.}

factors:
  example:
    main1:
      label: Main paper
      covariates: {law: ar, rho: 0.8}
      effects: {count: 5, value: "0.35"}
      error: exponential
      response: 0.5 + cbrt(3 * e * exp(-u) - 0.125)
      censoring: {time: 100 * c}
    appendix1:
      label: Supplement
      covariates: {law: ar, rho: 0.8}
      coefficients: {1: 1, 2: 0.9, 9: -0.8, 10: -1}
      response: log(1 + 2 * exp(u + e)) / 2
      censoring: {time: 100 * c}
    2a:
      label: (a)
      <<: &hub
        covariates: {law: hub, rho: r, column: 4}
        coefficients: {1: k, 2: k, 3: k, 4: -3 * sqrt(r) * k}
      response: exp(u + 0.4 * e)
    2b: {label: (b), <<: *hub, response: log(1 + 2 * exp(3 * u + e)) / 2}
    2c: {label: (c), <<: *hub, response: exp(0.5 * u + 0.2 * e)}
    2d: {label: (d), <<: *hub, error: cauchy, response: "exp(clip(u + 0.15 * e, -30, 30))"}
  sign:
    plus: {label: +, parameters: {k: 1}}
    minus: {label: −, parameters: {k: -1}}
  censored:
    2%: {label: 2% censored, censoring: {rate: 0.02}}
    20%: {label: 20% censored, censoring: {rate: 0.2}}
    50%: {label: 50% censored, censoring: {rate: 0.5}}
    70%: {label: 70% censored, censoring: {rate: 0.7}}
  hidden:
    chain:
      label: In a chain
      note: x11 is uncorrelated with the index.
      covariates: {law: ar, rho: 0.6}
      coefficients: {10: 1, 11: -1.2, 12: 1, 50: -0.7}
    block:
      label: In a block
      note: x11 is uncorrelated with the index.
      covariates: {law: blocks, rho: 0.5, size: 10}
      coefficients: {11: -1, 12: 1, 13: 1, 50: -0.7}
    genes:
      label: Real genes
      note: Any feature that is hidden is so by the genes' own correlation.
      covariates: {law: real, survset: DLBCL}
      coefficients: {10: 1, 11: -1, 12: 1, 50: -0.7}
  outcome:
    continuous: {label: Continuous, error: t3, response: u + e}
    classes: {label: Two classes, classes: true, response: u + 0.7 * e > 0}
  effect:
    hazards:
      label: Cox model
      covariates: {law: blocks, rho: 0.3, size: 20}
      error: exponential
      response: e * exp(-0.6 * (x1 - x21 + x41))
    genotypes:
      label: Genotypes
      covariates: {law: genotypes, frequency: 0.25, rho: 0.6}
      error: logistic
      response: exp(0.8 * (x1 - x21 + x41) + 0.6 * e)
    skewed:
      label: Skewed
      covariates: {law: independent, distribution: lognormal}
      response: exp(0.5 * log(x1 * x41 / x21) + e)
    curved:
      label: Step and dip
      response: exp(1.2 * (x1 > 0) - 1.2 * abs(x21) + 0.6 * x41 + 0.7 * e)
    informative:
      label: x1 censors
      response: exp(0.6 * (x1 - x21 + x41) + e)
      censoring: {time: c * exp(x1), rate: 0.5}
  weakness:
    spread:
      label: x2 changes only the spread
      response: exp(0.7 * x1 + exp(0.7 * x2) * e)
    module:
      label: A module of 25 genes
      covariates: {law: blocks, rho: 0.6, size: 25}
      effects: {count: 25, value: "0.04"}
      response: exp(u + e)
  signal:
    blocks:
      label: 10 effects in blocks
      covariates: {law: blocks, rho: 0.6, size: 20}
      effects: {count: 10, every: 7, value: z}
    genotypes:
      label: 30 effects, genotypes
      covariates: {law: genotypes, frequency: 0.3, rho: 0.8}
      effects: {count: 30, every: 25, value: s / sqrt(j)}
    heavy:
      label: 6 effects, t5 data
      covariates: {law: ar, rho: 0.3, df: 5}
      error: t5
      effects: {count: 6, every: 50, value: s}
    dense:
      label: 300 small effects
      covariates: {law: ar, rho: 0.9}
      effects: {count: 300, every: 3, value: z}
    genes:
      label: 15 effects, real genes
      n: 160
      p: 3000
      covariates: {law: real, survset: DLBCL}
      effects: {count: 15, value: z}
    wide:
      label: 8 effects, p = 10,000
      p: 10000
      covariates: {law: ar, rho: 0.7}
      effects: {count: 8, every: 100, value: s * (0.5 + abs(z))}

scenarios:
  example2:
    n: 100
    grid: {example: [2a, 2b, 2c, 2d], p: [1000, 2000], r: [0.5, 0.8], censored: [2%, 20%], sign: [plus, minus]}
    exclude: [{p: 1000, censored: 20%}]
    methods: &all
      [Iterative, Cuts, Cox, CDC, CDC_1, CDC_2, QaSIS, QaSIS_1, QaSIS_2, CSIR, CSIR_1, CSIR_2,
       RCDCS, RCDCS_1, RCDCS_2, CRSIS, CRSIS_1, CRSIS_2, SVSIR, SVSIR_1, SVSIR_2, CRIS, CRIS_1,
       CRIS_2, KM, KM_1, KM_2, IPOD, IPOD_1, IPOD_2, LQ, LQ_1, LQ_2, ISIS_C]
    replicates: 200
    few_replicates: 5
  example1:
    grid: {example: [main1, appendix1], n: [100, 200], p: [1000, 2000]}
    exclude: [{example: main1, p: 1000}]
    methods: &single
      [Iterative, Cuts, DC-ERank, Cox, CDC, QaSIS, CSIR, RCDCS, CRSIS, SVSIR, CRIS, KM, IPOD, LQ]
    replicates: 200
    few_replicates: 10
  permuted:
    n: 100
    permuted: true
    grid: {example: 2a, r: [0.5, 0.8], censored: 20%, sign: plus}
    methods: &controls [Iterative, Cuts, Cox, ISIS_C, CDC, CDC_1, CDC_2, SVSIR_1, SVSIR_2]
    replicates: 1000
  inactive-hub:
    n: 100
    grid: {r: [0.5, 0.8], censored: 20%}
    covariates: {law: hub, rho: r, column: 4}
    coefficients: {1: 1, 2: 1, 3: -1, 5: -1}
    response: exp(u + 0.4 * e)
    watch: [4]
    methods: *controls
    replicates: 1000
  hidden:
    grid: {hidden: [chain, block, genes], censored: [20%, 50%, 70%], n: [100, 200]}
    response: exp(u + 0.7 * e)
    methods: *all
    replicates: 200
    few_replicates: 5
  hidden-uncensored:
    grid: {hidden: [chain, block, genes], outcome: [continuous, classes]}
    methods: [Iterative, Marginal]
    replicates: 200
    few_replicates: 10
  censored:
    grid: {effect: [hazards, genotypes, skewed, curved, informative], censored: [50%, 70%]}
    exclude: [{effect: informative, censored: 70%}]
    methods: *single
    replicates: 200
    few_replicates: 10
  decoy:
    grid: {share: [0.5, 0.7]}
    error: exponential
    response: e * exp(-0.6 * (x1 - x21 + x41))
    censoring: {distribution: lognormal, time: c * exp(0.8 * x60), rate: share}
    watch: [60]
    methods: *single
    replicates: 500
  weak-spots:
    grid: {weakness: [spread, module], censored: 20%}
    methods: *single
    replicates: 200
    few_replicates: 10
  prediction:
    task: prediction
    grid: {signal: [blocks, genotypes, heavy, dense, genes, wide], r2: [0.2, 0.5, 0.8]}
    methods: [Gibbs, Gibbs-2, SMA, LassoCV]
    replicates: 25
    few_replicates: 2

tables:
  "1":
    caption: Pa in Example 2 of yang at n = 100, by model, by r and by the sign of the index.
    where: {group: example2}
    compare: [Iterative]
    metrics: [Pa]
    blocks: [p, censored]
    columns: [example, r, sign]
  "2":
    caption: Pa in the two versions of Example 1 of yang.
    where: {group: example1, p: [1000, 2000]}
    metrics: [Pa]
    columns: [example, p, n]
  "3":
    caption: Example 2 (a) with permuted outcomes, so that nothing is active. X₄ is the hub.
    where: {group: permuted}
    compare: []
    metrics: [Ps1, Ps4]
    columns: [r, metric]
  "4":
    caption: The hub X₄ is inactive and independent of the outcome.
    where: {group: inactive-hub}
    compare: []
    metrics: [Pa, Ps4]
    columns: [r, metric]
  "5":
    caption: Pa with a hidden feature that is no hub. n = 100 was added because 200 proved too easy.
    where: {group: hidden}
    compare: [Iterative]
    metrics: [Pa]
    blocks: [censored]
    columns: [hidden, n]
  "6":
    caption: Pa for the same features with other kinds of outcome.
    where: {group: hidden-uncensored}
    metrics: [Pa]
    columns: [outcome, hidden]
  "7":
    caption: Pa under heavy censoring, with three active features that show marginally.
    where: {group: censored}
    metrics: [Pa]
    blocks: [censored]
    columns: [effect]
  "8":
    caption: R² on new samples, in percent. r2 is the true R².
    where: {group: prediction}
    methods: [Gibbs, SMA, LassoCV]
    metrics: [AOR]
    rows: [signal]
    columns: [r2, method]
  "9":
    caption: How far the R² of the Gibbs predictor depends on its seed.
    where: {group: prediction}
    methods: [Gibbs-2]
    metrics: [spread]
    rows: [signal]
    columns: [r2]
  "10":
    caption: X₆₀ affects only censoring, of which the share varies.
    where: {group: decoy}
    compare: []
    metrics: [Pa, Ps60]
    columns: [share, metric]
  "11":
    caption: Designs chosen to show where our methods lose.
    where: {group: weak-spots}
    metrics: [Pa]
    columns: [weakness]

figures:
  hidden: {kind: methods, table: "5", height: 5, caption: Pa in Table 5.}
  censored: {kind: methods, table: "7", height: 3.6, caption: Pa in Table 7.}
  prediction: {kind: methods, table: "8", height: 5, caption: AOR in Table 8.}
