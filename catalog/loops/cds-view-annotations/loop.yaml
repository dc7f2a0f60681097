name: cds-view-annotations
description: Give each ABAP CDS view its authorization check and its label.
pattern: evaluator-optimizer
role: [enterprise-erp]
rung: L2
inputs:
  views: { path: seed/views }
runner:
  default: stub
gate:
  kind: checker
settings:
  required:
    type: list
    default: [AccessControl.authorizationCheck, EndUserText.label]
    description: The annotations that each view has to have
