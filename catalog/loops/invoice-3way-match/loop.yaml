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
forbid: [seed/orders.csv, seed/receipts.csv]
runner:
  default: stub
gate:
  kind: checker
settings:
  price_tolerance:
    { type: number, default: 0, min: 0, max: 100, description: By how many percent a price may differ from the order's }
  allow_partial: { type: boolean, default: false, description: Whether less may be invoiced than was received }
