name: bapi-payload-contract
description: Make the HEADDATA and CLIENTDATA of an SAP material-save payload valid.
pattern: evaluator-optimizer
role: [enterprise-erp]
rung: L2
inputs:
  payload: { path: seed/payload.json }
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.yaml
      file: seed/payload.json
      assert_formats: true
      each_record: true
      keep_values: true
    - kind: repairs
