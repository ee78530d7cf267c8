title: Sequential model averaging
source: >-
  Supplement to Lan, Ma, Zhao, Wang and Tsai, Sequential model averaging for high dimensional linear
  regression models
description: >-
  Sequential model averaging (SMA) and five competitors predict a response of which the covariates
  explain only 20%. The main paper was not available, so Examples 1-4, the stopping rule and the
  competitors are reconstructed. FB's printed numbers cannot come from the method as the supplement
  describes it: a random quarter-of-n columns out of thousands seldom holds an active one, and least
  squares on so many noise columns predicts worse than the mean. The tables show what the
  description gives, so FB's cells are counted apart. Tables S1 and S2 are cited in the supplement
  but missing from our copy.
published: lan2018.csv
reference: SMA

claims:
  - text: In the less sparse Examples S1 and S2, SMA predicts better than SIS, FR, MCV and Bstg.
    holds: a > b
    values:
      a: {label: AOR of SMA, metric: AOR, methods: SMA, tables: [S1, S2]}
      b: {label: of the best competitor, metric: AOR, methods: [SIS, FR, MCV, Bstg], tables: [S1, S2]}
  - text: SMA beats FB in most replicates of Examples 1-4.
    holds: wins > 50
    values:
      wins: {label: Mean WP, metric: WP, methods: FB, tables: [S3, S4]}
  - text: The stopping rule ends within a limited number of steps, 50 at most on average.
    holds: most <= 50
    values:
      most: {label: Largest mean count, metric: steps, methods: SMA, over_scenarios: max}
  - text: It takes more steps than there are active covariates (5 and 3) in Examples 1 and 2.
    holds: least > 5
    values:
      least: {label: Smallest mean count, metric: steps, methods: SMA, tables: S5, over_scenarios: min}

definitions:
  - name: A step of SMA
    basis: stated
    text: >-
      Average the one-column fits to the residual and the null model, with extended-BIC weights.
      The tables use no intercept.
  - name: Stopping rule
    basis: reconstructed
    text: Stop once the null model's weight changes by less than 0.1% from one step to the next.
  - name: Criteria
    basis: reconstructed
    text: >-
      R² is measured on 2000 new samples. They are drawn as pairs of the true index and the
      prediction, which are jointly normal, from the same random numbers for every method.
  - name: Replicates
    basis: reconstructed
    text: The 1000 of Tables S1-S4 are stated, and taken to hold for the rest.
  - name: Figures
    basis: reconstructed
    text: >-
      d0 is not stated, and taken as 10. Figure S2 shows the one-column fits before they are
      weighted, which matches the slow fall that the text describes.

methods:
  SMA: {method: sma, basis: stated, <<: &plain {set: paper, options: {intercept: false}}}
  SIS: {method: sis, basis: reconstructed, <<: *plain}
  FR: {method: fr, basis: reconstructed, <<: *plain}
  MCV: {method: mcv, basis: reconstructed, <<: *plain}
  Bstg: {method: bstg, basis: reconstructed, <<: *plain}
  FB:
    method: fb
    basis: reconstructed
    count_apart: true
    note: The subsets' size and number are stated, the weights are not.
    <<: *plain
  SMA-50:
    method: sma
    basis: stated
    options: {intercept: false, tolerance: 0, max_steps: 50, path: true}

design:
  task: prediction
  r2: 0.2

factors:
  example:
    "1":
      label: Example 1
      basis: reconstructed
      effects: {count: 5, value: &random s * (4 * log(n) / sqrt(n) + abs(z)) / 10}
    "2":
      label: Example 2
      basis: reconstructed
      covariates: {law: ar, rho: 0.5}
      coefficients: {1: 3, 4: 1.5, 7: 2}
    "3":
      label: Example 3
      basis: reconstructed
      covariates: {law: compound, rho: 0.5}
      coefficients: {1: 5, 2: 5, 3: 5}
    "4":
      label: Example 4
      basis: reconstructed
      note: After Wang (2009).
      covariates: {law: proxies, count: 5}
      effects: {count: 5, value: 2 * j}
    S1:
      label: Example S1
      basis: stated
      effects: {count: d0, value: *random}
    S2:
      label: Example S2
      basis: stated
      covariates: {law: ar, rho: 0.5}
      effects: {count: d0, value: 0.5 * (-1)**j}

scenarios:
  sparse:
    grid: {example: ["1", "2", "3", "4"], n: [100, 200, 300], p: [100, 1000, 10000]}
    methods: [FB, SMA]
    replicates: 1000
    few_replicates: 10
  less-sparse:
    grid: {example: [S1, S2], d0: [10, 20], n: [100, 200, 300], p: [100, 1000, 10000]}
    methods: [SIS, FR, MCV, Bstg, SMA]
    replicates: 1000
    few_replicates: 10
  path:
    grid: {example: S1, d0: 10, n: 100, p: 100}
    methods: [SMA-50]
    replicates: 1000
    few_replicates: 100

tables:
  S1:
    caption: SMA and four competitors, with d0 = 10 active covariates.
    where: {group: less-sparse, d0: 10}
    <<: &accuracy {blocks: [example], rows: [n, p], columns: [metric, method]}
  S2:
    caption: SMA and four competitors, with d0 = 20 active covariates.
    where: {group: less-sparse, d0: 20}
    <<: *accuracy
  S3:
    caption: SMA and FB in Examples 1 and 2.
    where: {example: ["1", "2"]}
    <<: *accuracy
  S4:
    caption: SMA and FB in Examples 3 and 4.
    where: {example: ["3", "4"]}
    <<: *accuracy
  S5:
    caption: The steps that SMA takes in Examples 1 and 2.
    where: {example: ["1", "2"]}
    <<: &steps {methods: [SMA], metrics: [steps], rows: [n, p]}
    columns: [example]
  S6:
    caption: The steps that SMA takes in Examples S1 and S2.
    where: {group: less-sparse}
    <<: *steps
    columns: [example, d0]
  path: null  # shown in the figures

figures:
  S1:
    kind: steps
    number: S1
    metric: AOR
    caption: AOR after k steps of SMA without its stopping rule, in Example S1 with n = p = 100.
  S2:
    kind: steps
    number: S2
    metric: largest_fit
    caption: The largest absolute one-column fit of step k, averaged over the same replicates.
  agreement:
    kind: agreement
    caption: Our value against the published one, for every cell of Tables S3-S6.
    height: 2.5
