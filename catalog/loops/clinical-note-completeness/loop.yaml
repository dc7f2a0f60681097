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
  kind: checker
settings:
  required:
    type: list
    default: [patient_id, date, subjective, objective, assessment, plan, icd10_codes]
    description: The fields that each note has to have
  columns:
    type: list
    description: Your own names for fields, each as FIELD=NAME
  date_order:
    type: text
    description: What comes first in 01/02/2026
    choices: [day, month]
