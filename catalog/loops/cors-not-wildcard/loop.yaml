name: cors-not-wildcard
description: Stop a CORS configuration from allowing credentials together with any origin.
pattern: evaluator-optimizer
role: [security]
rung: L1
inputs:
  config: { path: seed/gateway.yaml }
runner:
  default: stub
gate:
  kind: checker
settings:
  origins:
    type: list
    default: []
    description: Your own origins, which a repair may put in the place of a wildcard
  subdomain_wildcards:
    type: boolean
    default: true
    description: Whether an origin such as https://*.example.com may have credentials
