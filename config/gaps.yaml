# yaml-language-server: $schema=schema.json
# Why do cells differ? Each group varies one thing that had to be guessed; see docs/findings.md.
replicates: 100
studies:
  gaps-yang:
    title: What moves the cells of yang's Example 2
    methods:
      CDC: {method: cdc, <<: &paper {published: true, set: paper}}
      CDC_1: {method: cdc, sufficient: one-stage, <<: *paper}
      QaSIS: {method: qasis, <<: *paper}
      CSIR: {method: csir, <<: *paper}
      SVSIR: {method: svsir, <<: *paper}
      LQ: {method: lq, <<: *paper}
    design:
      n: 100
      p: 2000
      ties: first
      covariates: {law: hub, rho: r, column: 4}
      coefficients: {1: 1, 2: 1, 3: 1, 4: -3 * sqrt(r)}
      response: exp(u + 0.4 * e)
      censoring: {rate: 0.2}
    factors:
      change:
        none: {label: As in the study}
        late: {label: Later censoring, censoring: {time: 1 + c, rate: 0.2}}
        more: {label: 30% censored, censoring: {rate: 0.3}}
        longer: {label: Times ten times as long, response: 10 * exp(u + 0.4 * e)}
        longest: {label: Times 100 times as long, response: 100 * exp(u + 0.4 * e)}
        noisier: {label: Twice the noise, response: exp(u + 0.8 * e)}
        curved: {label: A curved effect of x4, response: exp(u + 0.3 * x4**2 + 0.4 * e)}
        bent: {label: A more curved one, response: exp(u + x4**2 + 0.4 * e)}
    scenarios:
      2a:
        grid: {change: [none, late, more, longer, longest, noisier, curved, bent], r: [0.5, 0.8]}

  gaps-lan2018:
    title: What moves the cells of lan2018
    methods:
      SMA: {method: sma, set: sma, options: {intercept: false}}
      SMA-sooner: {method: sma, set: sma, options: {intercept: false, tolerance: 0.002}}
      SMA-later: {method: sma, set: sma, options: {intercept: false, tolerance: 0.0003}}
      FB: {method: fb, set: fb, options: {intercept: false}}
      FB-small: {method: fb, set: fb, options: {intercept: false, size: 2}}
      FB-screened: {method: fb, set: fb, options: {intercept: false, pool: 100}}
      FB-both: {method: fb, set: fb, options: {intercept: false, size: 2, pool: 20}}
    design: {task: prediction, r2: 0.2, n: 200}
    factors:
      example:
        "1": {effects: {count: 5, value: &random s * (4 * log(n) / sqrt(n) + abs(z)) / 10}}
        1-fewer: {effects: {count: 4, value: *random}}
        1-uneven: {effects: {count: 5, value: s * (log(n) / sqrt(n) + abs(z))}}
        "2": {covariates: {law: ar, rho: 0.5}, coefficients: {1: 3, 4: 1.5, 7: 2}}
        S1: {effects: {count: 10, value: *random}}
        S2: &S2 {covariates: {law: ar, rho: 0.5}, effects: {count: 10, value: 0.5 * (-1)**j}}
        S2-stronger: {<<: *S2, r2: 0.5}
        S2-one-sign: {<<: *S2, effects: {count: 10, value: 0.5}}
    scenarios:
      sma:
        grid: {example: ["1", 1-fewer, 1-uneven, "2", S1, S2, S2-stronger, S2-one-sign], p: [100, 1000, 10000]}
        methods: [SMA, SMA-sooner, SMA-later]
      fb:
        grid: {example: "2", p: [100, 1000, 10000]}
        methods: [FB, FB-small, FB-screened, FB-both]
    tables:
      sma: {where: {group: sma}, metrics: [AOR, steps], rows: [example, p], columns: [metric, method]}
