name: alert-runbook-link
description: Give every alert in a Prometheus rule file the URL of its runbook.
pattern: evaluator-optimizer
role: [operations]
rung: L1
inputs:
  alerts: { path: seed/alerts.yaml }
runner:
  default: stub
gate:
  kind: checker
settings:
  keys:
    type: list
    default: [runbook_url, runbook, runbook_link]
    description: The names under which a runbook may be linked
  severities:
    type: list
    default: []
    description: The severities that need a runbook, if not all
