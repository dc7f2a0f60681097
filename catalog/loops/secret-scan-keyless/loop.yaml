name: secret-scan-keyless
description: Move credentials that are written in JavaScript or TypeScript into environment variables.
pattern: evaluator-optimizer
role: [security]
rung: L1
inputs:
  source: { path: seed/src }
runner:
  default: stub
gate:
  kind: checker
settings:
  gitleaks:
    type: boolean
    default: true
    description: Whether gitleaks is asked too, where it is installed
  public_names:
    type: list
    default: []
    description: Names whose values are public, such as publishableKey
