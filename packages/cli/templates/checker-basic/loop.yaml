name: "{{name}}"
description: Make each line of an order charge the price that the price list gives.
pattern: evaluator-optimizer
role: [retail]
rung: L1
inputs:
  order: { path: seed/order.csv }
  prices: { path: seed/prices.csv }
runner:
  default: stub
gate:
  kind: checker
forbid: [seed/prices.csv]
settings:
  allow_discount: { type: boolean, default: false, description: Whether a line may charge less than the list }
