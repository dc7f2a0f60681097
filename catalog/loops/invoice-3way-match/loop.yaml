name: invoice-3way-match
description: Make invoice prices agree with the purchase orders, and quantities with the goods receipts.
pattern: evaluator-optimizer
role: [finance]
rung: L2
inputs:
  invoices: { path: seed/invoices.csv }
  orders: { path: seed/orders.csv }
  receipts: { path: seed/receipts.csv }
scope: [seed/invoices.csv]
forbid: [seed/orders.csv, seed/receipts.csv, "seed/*.py"]
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: pytest
      originals: true
    - kind: repairs
