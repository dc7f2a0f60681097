name: no-hardcoded-sleep
description: Replace the fixed sleeps in JavaScript and TypeScript tests with waits for a condition.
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
  allowed_ms:
    type: number
    min: 0
    default: 0
    description: The longest sleep that a test may have, in milliseconds
