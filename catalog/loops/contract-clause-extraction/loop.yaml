name: contract-clause-extraction
description: Extract a contract's title, parties and mandatory clauses, word for word.
pattern: evaluator-optimizer
role: [legal]
rung: L2
inputs:
  extraction: { path: seed/extraction.json }
  contract: { path: seed/contract.md }
forbid: [seed/contract.md]
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.yaml
      file: seed/extraction.json
      assert_formats: true
      source: seed/contract.md
      keep_values: true
    - kind: repairs
