name: slo-error-budget
description: Make each stated remaining error budget equal the one computed from target, window and downtime.
pattern: evaluator-optimizer
role: [operations]
rung: L1
inputs:
  report: { path: seed/slo.csv }
scope: [seed/slo.csv]
forbid: ["seed/*.py"]
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: pytest
      originals: true
    - kind: repairs
