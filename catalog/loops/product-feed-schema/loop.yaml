name: product-feed-schema
description: Give each item of a shopping feed its seven mandatory attributes, in the right form.
pattern: evaluator-optimizer
role: [retail]
rung: L1
inputs:
  feed: { path: seed/feed.json }
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.yaml
      file: seed/feed.json
      assert_formats: true
      each_record: { unique: id }
      keep_values: true
    - kind: repairs
