name: ledger-reconciliation
description: Make a ledger balance overall, with a category on every line.
pattern: evaluator-optimizer
role: [finance]
rung: L2
inputs:
  ledger: { path: seed/ledger.csv }
scope: [seed/ledger.csv]
forbid: ["seed/*.py"]
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: pytest
      originals: true
    - kind: repairs
