name: clinical-note-completeness
description: Give a SOAP note its four sections, a patient id, a date and well-formed ICD-10 codes.
pattern: evaluator-optimizer
role: [healthcare]
rung: L3
inputs:
  note: { path: seed/notes.json }
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.yaml
      file: seed/notes.json
      assert_formats: true
      each_record: true
      keep_values: true
    - kind: repairs
