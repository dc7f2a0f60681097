name: oncall-coverage
description: Make an on-call rota cover every hour once, with no gap and no overlap.
pattern: evaluator-optimizer
role: [operations]
rung: L1
inputs:
  rota: { path: seed/rota.csv }
runner:
  default: stub
gate:
  kind: checker
settings:
  allow_overlap:
    type: boolean
    default: false
    description: Whether two people may be on call at once, as at a handover
