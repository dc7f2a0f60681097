name: transport-request-manifest
description: Make an SAP transport request list every custom object that it depends on.
pattern: evaluator-optimizer
role: [enterprise-erp]
rung: L2
inputs:
  manifest: { path: seed/transport.yaml }
  target: { path: seed/target.txt }
runner:
  default: stub
gate:
  kind: checker
forbid:
  - seed/target.txt
settings:
  standard_namespaces:
    type: list
    default: []
    description: Namespaces, such as /IWBEP/, whose objects every system has
