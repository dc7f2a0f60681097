name: roadmap-field-contract
description: Give each roadmap item a valid title, owner, quarter and status.
pattern: evaluator-optimizer
role: [business]
rung: L1
inputs:
  roadmap: { path: seed/roadmap.json }
runner:
  default: stub
gate:
  kind: checker
settings:
  required:
    type: list
    default: [title, owner, quarter, status]
    description: The fields that each item has to have
  statuses:
    type: list
    default: [proposed, planned, in-progress, blocked, done, dropped]
    description: The statuses that an item may have
  columns:
    type: list
    description: Your own names for fields, each as FIELD=NAME
  sheet:
    type: text
    description: The sheet to read in a workbook
