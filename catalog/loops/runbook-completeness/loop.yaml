name: runbook-completeness
description: Make a runbook cover summary, impact, detection, diagnosis, mitigation, rollback and escalation.
pattern: evaluator-optimizer
role: [operations]
rung: L1
inputs:
  runbook: { path: seed/runbook.md }
settings:
  sections:
    type: list
    default: []
    description: >-
      The sections that a runbook must have. By default Summary, Impact, Detection, Diagnosis, Mitigation, Rollback and
      Escalation, or the four of an alert runbook
runner:
  default: stub
gate:
  kind: checker
