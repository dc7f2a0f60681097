name: bibliography-completeness
description: Give every key that a paper cites an entry in its references.
pattern: evaluator-optimizer
role: [research]
rung: L1
inputs:
  paper: { path: seed/paper.md }
  references: { path: seed/references.bib }
settings:
  required_fields: { type: list, default: [title], description: The fields that a cited entry must have }
runner:
  default: stub
gate:
  kind: checker
