name: iso20022-payment-valid
description: Give a credit transfer a valid message id, amounts, currencies and IBANs.
pattern: evaluator-optimizer
role: [finance]
rung: L2
inputs:
  payment: { path: seed/pain001.xml }
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.yaml
      file: seed/pain001.xml
      assert_formats: true
      keep_values: true
    - kind: repairs
