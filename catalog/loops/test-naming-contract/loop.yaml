name: test-naming-contract
description: Name JavaScript and TypeScript tests so that the runner finds each one and a reader can tell them apart.
pattern: evaluator-optimizer
role: [testing]
rung: L1
inputs:
  tests: { path: seed/test }
runner:
  default: stub
gate:
  kind: checker
  runs_code: true
forbid:
  - seed/src/*
settings:
  file_endings:
    type: list
    default: []
    description: What the names of test files end in, such as .spec.ts, if not what the usual runners look for
