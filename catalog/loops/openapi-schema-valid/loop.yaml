name: openapi-schema-valid
description: Make an OpenAPI description fit its version's official schema, with every reference leading somewhere.
pattern: evaluator-optimizer
role: [software]
rung: L1
inputs:
  spec: { path: seed/openapi.yaml }
runner:
  default: stub
gate:
  kind: checker
settings:
  require_responses:
    type: boolean
    default: false
    description: Whether an operation needs responses from OpenAPI 3.1 on, as it does before
