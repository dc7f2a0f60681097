name: assertion-density
description: Give each JavaScript or TypeScript test an assertion that can fail.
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
  assertion_helpers:
    type: list
    default: []
    description: Functions from other files that assert, such as verifyOrder
