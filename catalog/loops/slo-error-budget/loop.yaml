name: slo-error-budget
description: Make each stated remaining error budget equal the one computed from target, window and downtime.
pattern: evaluator-optimizer
role: [operations]
rung: L1
inputs:
  report: { path: seed/slo.csv }
scope: [seed/slo.csv]
runner:
  default: stub
gate:
  kind: checker
settings:
  window_days: { type: number, default: 30, min: 1, description: The window of a report that has no column for it }
