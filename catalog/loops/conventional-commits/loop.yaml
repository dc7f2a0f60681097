name: conventional-commits
description: Put each commit subject in a list into the Conventional Commits form.
pattern: evaluator-optimizer
role: [software]
rung: L1
inputs:
  commits: { path: seed/commits.txt }
  config: { path: seed/commitlint.config, required: false }
runner:
  default: stub
gate:
  kind: checker
forbid:
  - seed/commitlint.config
settings:
  types:
    type: list
    default: []
    description: The only types that a commit may have
  scopes:
    type: list
    default: []
    description: The only scopes that a commit may have
