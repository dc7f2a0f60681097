name: catalog-required-fields
description: Give each catalog item a valid title, price, image and description.
pattern: evaluator-optimizer
role: [retail]
rung: L1
inputs:
  catalog: { path: seed/catalog.json }
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.yaml
      file: seed/catalog.json
      assert_formats: true
      each_record: { unique: sku }
      keep_values: true
    - kind: repairs
