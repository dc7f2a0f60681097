name: "{{name}}"
description: Fix a JSON file so that it fits its schema.
pattern: evaluator-optimizer
role: [data]
rung: L1
inputs:
  data: { path: seed/items.json }
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.json
      file: seed/items.json
      keep_records: { key: sku }
    - kind: repairs
