name: ledger-reconciliation
description: Make a ledger balance overall, with a category on every line.
pattern: evaluator-optimizer
role: [finance]
rung: L2
inputs:
  ledger: { path: seed/ledger.csv }
scope: [seed/ledger.csv]
runner:
  default: stub
gate:
  kind: checker
settings:
  require_category: { type: boolean, default: true, description: Whether each line has to have a category }
  uncategorized:
    type: list
    default: [Uncategorized, Uncategorised, Unclassified, Suspense, Ask my accountant]
    description: Categories that count as none, as do those that start with one of them
