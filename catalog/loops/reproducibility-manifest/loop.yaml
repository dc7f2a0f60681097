name: reproducibility-manifest
description: Give an experiment manifest a valid seed, env, data_hash and code_version.
pattern: evaluator-optimizer
role: [research]
rung: L1
inputs:
  manifest: { path: seed/manifest.yaml }
runner:
  default: stub
gate:
  kind: checker
settings:
  required:
    type: list
    default: [seed, env, data_hash, code_version]
    description: The fields that each experiment has to have
  columns:
    type: list
    description: Your own names for fields, each as FIELD=NAME
