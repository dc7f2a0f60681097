name: expense-policy-compliance
description: Bring each expense claim within the categories and caps of a policy.
pattern: evaluator-optimizer
role: [finance]
rung: L2
inputs:
  expenses: { path: seed/expenses.csv }
  policy: { path: seed/policy.yaml }
runner:
  default: stub
gate:
  kind: checker
forbid:
  - seed/policy.yaml
settings:
  unclaimed_statuses:
    type: list
    default: [Withdrawn, Rejected, Declined, Denied, Cancelled, Canceled, Void, Personal, Not claimed]
    description: The statuses of rows that are not claims. A worker withdraws a claim with the first
