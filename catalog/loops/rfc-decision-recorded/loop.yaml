name: rfc-decision-recorded
description: Make an RFC or decision record state its status, context, decision and consequences.
pattern: evaluator-optimizer
role: [business]
rung: L1
inputs:
  rfc: { path: seed/rfc.md }
settings:
  sections:
    type: list
    default: []
    description: The parts that a record must have. By default, those of the template that it follows
  statuses:
    type: list
    default: []
    description: The statuses that a record may have. By default, any
runner:
  default: stub
gate:
  kind: checker
