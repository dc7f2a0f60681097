name: jwt-alg-not-none
description: Stop an authentication configuration from accepting unsigned JSON Web Tokens.
pattern: evaluator-optimizer
role: [security]
rung: L1
inputs:
  config: { path: seed/auth.yaml }
runner:
  default: stub
gate:
  kind: checker
audit:
  may_remove: faults
settings:
  algorithms:
    type: list
    default: []
    description: The only algorithms that your issuers sign with, such as RS256
