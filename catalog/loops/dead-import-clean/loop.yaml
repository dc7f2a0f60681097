name: dead-import-clean
description: Remove the unused imports from JavaScript and TypeScript modules.
pattern: evaluator-optimizer
role: [software]
rung: L1
inputs:
  source: { path: seed/src }
runner:
  default: stub
gate:
  kind: checker
audit:
  may_remove: faults
settings:
  keep:
    type: list
    default: []
    description: Imported names that count as used, such as the factory of your JSX
