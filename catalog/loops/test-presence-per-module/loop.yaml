name: test-presence-per-module
description: Give each JavaScript or TypeScript module a test file that is named after it and tries it.
pattern: evaluator-optimizer
role: [testing]
rung: L1
inputs:
  project: { path: seed/project }
runner:
  default: stub
gate:
  kind: checker
  runs_code: true
settings:
  skip:
    type: list
    default: []
    description: Files and folders that need no tests, such as scripts or src/main.ts
  by_name:
    type: boolean
    default: false
    description: Whether a module's test file has to be named after it. Otherwise one that imports and calls it will do
