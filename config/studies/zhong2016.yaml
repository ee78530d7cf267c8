title: Robust screening by distance correlation
source: Supplement to Zhong, Zhu, Li and Cui (2016), Statistica Sinica 26, 69-95
description: >-
  Six screeners look for three or six active covariates among 1000, from 200 samples, under
  non-linear models and heavy tails. The main paper was not available, so several definitions are
  reconstructed; they are marked below.
published: zhong2016.csv

claims:
  - text: When only the error is heavy-tailed, DC-RoSIS and DC-2RoSIS beat the other methods.
    holds: a > b
    values:
      a:
        label: Pa of the worse of the two in Table 1
        metric: Pa
        methods: [DC-RoSIS, DC-2RoSIS]
        where: &response {group: exampleS1, covariates: normal, error: cauchy}
        over_methods: min
      b: {label: of the best other, metric: Pa, methods: [SIS, DC-SIS, SIRS, RRCS], where: *response}
  - text: When the covariates are heavy-tailed too, DC-2RoSIS is better than DC-RoSIS.
    holds: a > b
    values:
      a: {label: Pa of DC-2RoSIS, metric: Pa, methods: DC-2RoSIS, where: &both {covariates: cauchy, error: cauchy}}
      b: {label: of DC-RoSIS, metric: Pa, methods: DC-RoSIS, where: *both}
  - text: With Cauchy errors in Tables 3-5, DC-RoSIS improves on DC-SIS.
    holds: a > b
    values:
      a: {label: Pa of DC-RoSIS, metric: Pa, methods: DC-RoSIS, where: &heavy {group: example1, error: cauchy}}
      b: {label: of DC-SIS, metric: Pa, methods: DC-SIS, where: *heavy}
  - text: DC-RoSIS finds the symmetric effect of X₇ in Model (4), which SIRS and RRCS miss.
    holds: (a > 0.5) * (b < 0.5)
    values:
      a: {label: Ps of DC-RoSIS, metric: Ps7, methods: DC-RoSIS, where: {model: "4"}}
      b: {label: of the better of the two, metric: Ps7, methods: [SIRS, RRCS], where: {model: "4"}}
  - text: Weaker signals make screening harder.
    holds: a > b
    values:
      a: {label: Mean Pa in Table 4, metric: Pa, methods: &five [SIS, DC-SIS, SIRS, RRCS, DC-RoSIS], tables: "4", over_methods: mean}
      b: {label: in Table 5, metric: Pa, methods: *five, tables: "5", over_methods: mean}

definitions:
  - name: Size, covariates and errors
    basis: reconstructed
    text: Stated for Table 1, and taken to be the same for Tables 2-5.
  - name: Criteria
    basis: reconstructed
    text: >-
      The supplement prints S, Ps and Pa without defining them. A feature counts as kept when it is
      among the first d = 2 floor(n / ln n) = 74; this d was chosen after a look at the tables.
  - name: Replicates of Table 1
    basis: reconstructed
    text: Taken as 100, after a look at the table. The 500 of Tables 2-5 are stated.

methods:
  SIS: {method: sis, set: paper, basis: cited, note: As in the R package VariableScreening.}
  DC-SIS: {method: dc-sis, set: paper, basis: cited, note: As in the R package VariableScreening.}
  SIRS: {method: sirs, set: paper, basis: cited, note: As in the R packages VariableScreening and MFSIS.}
  RRCS: {method: rrcs, set: paper, basis: cited, note: "After Li, Peng, Zhang and Zhu (2012)."}
  DC-RoSIS: {method: dc-rosis, set: paper, basis: reconstructed, note: The covariate stays raw.}
  DC-2RoSIS: {method: dc-2rosis, published: true, set: paper, basis: stated}

design:
  ties: first
  n: 200
  p: 1000
  size: 2 * floor(n / log(n))

factors:
  model:
    I: {label: Model (I). Linear, basis: stated, response: u + e}
    II: {label: Model (II). Additive, basis: stated, response: b1*x1 + b2*x2 + b7*x7**2 + e}
    1-lambda1:
      label: Model (1), λ = 1
      basis: reconstructed
      note: A Box-Cox model; only λ is stated.
      response: 1 + u + e
    1-lambda0.25:
      label: Model (1), λ = 0.25
      basis: reconstructed
      note: The shift inside the power is the least certain choice; it affects SIS and DC-SIS only.
      response: sign(1 + (u + e)/4) * (1 + (u + e)/4)**4
    "2":
      label: Model (2)
      basis: reconstructed
      response: exp(2 - u/2) + (2 - u/2)**2 + exp(u/2) * e
    "3": {label: Model (3), basis: reconstructed, response: e / (1 + exp(-3*u))}
    "4":
      label: Model (4)
      basis: reconstructed
      response: b1*x1 + b2*x2 + b7*x7**2 + b11*x11 + b12*x12 + b17*x17**2 + e
  covariates:
    normal: {label: Case (1) Normal, basis: stated, covariates: {law: ar, rho: 0.5}}
    cauchy: {label: Case (2) Cauchy, basis: stated, covariates: {law: independent, distribution: cauchy}}
  error:
    normal: {label: Normal error, basis: stated, error: normal}
    cauchy: {label: Cauchy error, basis: stated, error: cauchy}
  coefficients:
    base: {basis: stated, coefficients: {1: 3, 2: 1.5, 7: 2}}
    six: {basis: stated, coefficients: {1: 3, 2: 1.5, 7: 2, 11: 3, 12: 1.5, 17: 2}}
    half: {basis: stated, coefficients: {1: 1.5, 2: 0.75, 7: 1}}
    quarter: {basis: stated, coefficients: {1: 0.75, 2: 0.375, 7: 0.5}}

scenarios:
  exampleS1:
    grid: {model: [I, II], covariates: [normal, cauchy], error: [normal, cauchy], coefficients: base}
    methods: [SIS, DC-SIS, SIRS, RRCS, DC-RoSIS, DC-2RoSIS]
    replicates: 100
  example1:
    grid:
      model: [1-lambda1, 1-lambda0.25, "2", "3", "4"]
      covariates: normal
      error: [normal, cauchy]
      coefficients: [six, half, quarter]
    methods: [SIS, DC-SIS, SIRS, RRCS, DC-RoSIS]
    replicates: 500

tables:
  "1":
    caption: Two regression models with normal or Cauchy covariates (Example S.1).
    where: {coefficients: base}
    blocks: [model]
    rows: [covariates, method]
    columns: [error, metric]
  "2":
    caption: Four regression models with six active covariates and normal errors.
    where: {coefficients: six, error: normal}
    rows: [model, method]
  "3":
    caption: Four regression models with six active covariates and Cauchy errors.
    where: {coefficients: six, error: cauchy}
    rows: [model, method]
  "4":
    caption: Four regression models with the coefficients (3, 1.5, 2) halved.
    where: {coefficients: half}
    rows: [model, method]
    columns: [error, metric]
  "5":
    caption: Four regression models with the coefficients (3, 1.5, 2) quartered.
    where: {coefficients: quarter}
    rows: [model, method]
    columns: [error, metric]

figures:
  agreement:
    kind: agreement
    caption: Our value against the published one, for every cell of Tables 1-5.
