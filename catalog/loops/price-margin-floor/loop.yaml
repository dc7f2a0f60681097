name: price-margin-floor
description: Raise each price that is under the minimum margin of a policy.
pattern: evaluator-optimizer
role: [retail]
rung: L2
inputs:
  prices: { path: seed/prices.csv }
  policy: { path: seed/policy.yaml }
runner:
  default: stub
gate:
  kind: checker
forbid:
  - seed/policy.yaml
settings:
  price_endings:
    type: list
    default: []
    description: The cents that a raised price may end in, such as 49,99. With none, those that are usual in the list
