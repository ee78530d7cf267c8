title: When censoring depends on the covariates
description: >-
  Methods that weight events by 1 / G, the inverse chance of being uncensored, are biased if G
  depends on covariates that its estimate ignores. Here three covariates affect survival, and the
  decoy x10 affects only censoring. The yang supplement names four estimators of G. Their details,
  and these designs, are ours.

claims:
  - text: With one Kaplan-Meier curve, CSIR mistakes a covariate of censoring for one of survival.
    holds: km > 0.5
    values:
      km: &decoy {label: Ps of the decoy, metric: Ps10, methods: CSIR-km, where: {censoring: proportional}}
  - text: Each conditional estimator makes that mistake less often.
    holds: worst < km
    values:
      km: {<<: *decoy, label: With one curve}
      worst: {<<: *decoy, label: with the worst of the three, methods: [CSIR-sliced, CSIR-cox, CSIR-beran]}
  - text: If censoring depends on x10 in a U shape, slicing copes better than the Cox model.
    holds: sliced < cox
    values:
      cox: {label: Ps of the decoy for CDC with Cox, metric: Ps10, methods: CDC-cox, where: {censoring: u-shaped}}
      sliced: {label: with slices, metric: Ps10, methods: CDC-sliced, where: {censoring: u-shaped}}
  - text: If censoring depends on x10 in a U shape, Beran's estimator copes better than Cox's too.
    holds: beran < cox
    values:
      cox: {label: "Ps of the decoy for CDC with Cox, given x10", metric: Ps10, methods: CDC-cox-named, where: {censoring: u-shaped}}
      beran: {label: with Beran, metric: Ps10, methods: CDC-beran-named, where: {censoring: u-shaped}}
  - text: The default, which needs no weights, finds the active covariates at least as often.
    holds: default >= weighted
    values:
      default: {label: Pa of DC-ERank, metric: Pa, methods: DC-ERank}
      weighted:
        label: of the best weighted method
        metric: Pa
        methods: &weighted
          [CDC-km, CDC-sliced, CDC-cox, CDC-beran, CDC-cox-named, CDC-beran-named, CSIR-km,
           CSIR-sliced, CSIR-cox, CSIR-beran]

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
  DC-ERank: {method: dc-erank, set: all, basis: ours}

design:
  n: 200
  p: 1000
  coefficients: {1: 0.4, 2: 0.4, 3: -0.4}
  response: exp(u + 0.5 * e)
  watch: [10]

factors:
  censoring:
    independent:
      label: Independent censoring
      censoring: {distribution: exponential, time: c, rate: 0.3}
    proportional:
      label: Censoring hazard exp(x10)
      censoring: {distribution: exponential, time: c * exp(-x10), rate: 0.3}
    u-shaped:
      label: Censoring hazard exp(1.5 |x10|)
      censoring: {distribution: exponential, time: c * exp(-1.5 * abs(x10)), rate: 0.3}

scenarios:
  dependence:
    grid: {censoring: [independent, proportional, u-shaped]}

tables:
  "1":
    caption: How often each covariate is among the 37 kept. By chance, the decoy X₁₀ would be 0.037.
    metrics: [Pa, Ps10]
    columns: [censoring, metric]

figures:
  decoy: {kind: methods, table: "1", metric: Ps10, methods: *weighted, height: 4, caption: How often the decoy is kept.}
