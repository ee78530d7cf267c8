title: When censoring depends on the covariates
description: >-
  Methods that weight events by 1 / G, the inverse chance of being uncensored, are biased if G
  depends on covariates that its estimate ignores. Here three covariates affect survival, and the
  decoy x10 affects only censoring. The yang supplement names four estimators of G. Their details,
  and these designs, are ours; the designs were chosen to show where each helps.

claims:
  - text: With one Kaplan-Meier curve, CSIR mistakes a covariate of censoring for one of survival.
    holds: km > 0.5
    values:
      km: &decoy {label: Ps of the decoy, metric: Ps10, methods: CSIR-km, where: {censoring: [proportional, crossing]}}
  - text: Each conditional estimator makes that mistake less often.
    holds: worst < km
    values:
      km: {<<: *decoy, label: With one curve}
      worst: {<<: *decoy, label: with the worst of the three, methods: [CSIR-sliced, CSIR-cox, CSIR-beran]}
  - text: The Cox model corrects best where censoring follows a Cox model.
    holds: a < b
    values:
      a: &cox {label: Ps of the decoy with Cox, metric: Ps10, methods: CSIR-cox, where: {censoring: proportional}}
      b: {<<: *cox, label: with the better other, methods: [CSIR-sliced, CSIR-beran], over_methods: min}
  - text: Where the hazards of censoring cross, Beran's estimator corrects CDC better than Cox's.
    holds: a < b
    values:
      a: &beran {label: "Ps of the decoy with Beran, given x10", metric: Ps10, methods: CDC-beran-named, where: {censoring: crossing}}
      b: {<<: *beran, label: with Cox, methods: CDC-cox-named}
  - text: Slices correct best where many covariates, or a category, drive censoring.
    holds: a < b
    values:
      a: &slices {label: Ps of the decoy with slices, metric: Ps10, methods: CSIR-sliced, where: {censoring: [many, category]}}
      b: {<<: *slices, label: with the better other, methods: [CSIR-cox, CSIR-beran], over_methods: min}
  - text: >-
      The default needs no weights, and keeps the decoy no more often than chance, 0.037, to within
      two standard errors.
    holds: a <= 0.037 + 2 * a_se
    values:
      a: {label: Its Ps, metric: Ps10, methods: Cuts}

methods:
  CDC-km: {method: cdc, set: all, label: "CDC, one curve"}
  CDC-sliced: {method: cdc, set: all, label: "CDC, slices", censoring: km-sliced}
  CDC-cox: {method: cdc, set: all, label: "CDC, Cox", censoring: cox}
  CDC-beran: {method: cdc, set: all, label: "CDC, Beran", censoring: beran}
  CDC-cox-named: {method: cdc, set: all, label: "CDC, Cox given x10", censoring: cox, censoring_covariates: [10]}
  CDC-beran-named: {method: cdc, set: all, label: "CDC, Beran given x10", censoring: beran, censoring_covariates: [10]}
  CSIR-km: {method: csir, set: all, label: "CSIR, one curve"}
  CSIR-sliced: {method: csir, set: all, label: "CSIR, slices", censoring: km-sliced}
  CSIR-cox: {method: csir, set: all, label: "CSIR, Cox", censoring: cox}
  CSIR-beran: {method: csir, set: all, label: "CSIR, Beran", censoring: beran}
  Cuts: {method: cuts, set: all, basis: ours}

design:
  n: 200
  p: 1000
  coefficients: {1: 0.4, 2: 0.4, 3: -0.4}
  response: exp(u + 0.5 * e)
  watch: [10]

factors:
  censoring:
    independent:
      label: Independent
      censoring: {distribution: exponential, time: c, rate: 0.3}
    proportional:
      label: Proportional
      censoring: {distribution: exponential, time: c * exp(-x10), rate: 0.3}
    crossing:
      label: Crossing
      censoring: {distribution: exponential, time: c ** exp(0.8 * x10), rate: 0.3}
    many:
      label: Eight covariates
      censoring:
        distribution: exponential
        time: c * exp(-0.5 * (x10 + x11 + x12 + x13 + x14 + x15 + x16 + x17))
        rate: 0.3
    category:
      label: One category
      covariates: {law: genotypes}
      censoring: {distribution: exponential, time: "c * where(abs(x10 - 1) < 0.5, 0.15, 1)", rate: 0.3}

scenarios:
  dependence:
    grid: {censoring: [independent, proportional, crossing, many, category]}

tables:
  "1":
    caption: How often each covariate is among the 37 kept. By chance, the decoy X₁₀ would be 0.037.
    metrics: [Pa, Ps10]
    columns: [censoring, metric]

figures:
  decoy: {kind: methods, table: "1", metric: Ps10, methods: [CSIR-km, CSIR-sliced, CSIR-cox, CSIR-beran, Cuts], height: 3.4, caption: How often the decoy is kept.}
