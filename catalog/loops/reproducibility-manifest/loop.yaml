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
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.yaml
      file: seed/manifest.yaml
      assert_formats: true
      each_record: true
      keep_values: true
    - kind: repairs
