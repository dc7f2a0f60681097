name: dataset-license-allowed
description: Make every dataset in a manifest carry a licence from the allowed list.
pattern: evaluator-optimizer
role: [research]
rung: L1
inputs:
  manifest: { path: seed/datasets.yaml }
  policy: { path: seed/policy.yaml }
runner:
  default: stub
gate:
  kind: checker
forbid: [seed/policy.yaml]
settings:
  columns:
    type: list
    description: Your own headers in a table, each as COLUMN=HEADER
  sheet:
    type: text
    description: The sheet to read in a workbook
