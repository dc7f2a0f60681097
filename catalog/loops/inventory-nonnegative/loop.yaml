name: inventory-nonnegative
description: Correct stock movements so that replaying them never takes an item below zero.
pattern: evaluator-optimizer
role: [retail]
rung: L2
inputs:
  movements: { path: seed/movements.csv }
runner:
  default: stub
gate:
  kind: checker
settings:
  backorder_limit: { type: number, default: 0, min: 0, description: How far below zero an item may go }
