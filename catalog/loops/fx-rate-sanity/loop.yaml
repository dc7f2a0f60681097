name: fx-rate-sanity
description: Make exchange rates positive, one against themselves, and consistent with their reciprocals.
pattern: evaluator-optimizer
role: [finance]
rung: L2
inputs:
  rates: { path: seed/rates.csv }
runner:
  default: stub
gate:
  kind: checker
settings:
  tolerance:
    type: number
    default: 0.1
    min: 0
    max: 100
    description: By how many percent two rates for one pair may differ, beyond their rounding
