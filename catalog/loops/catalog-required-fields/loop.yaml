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
  kind: checker
settings:
  required:
    type: list
    default: [title, price, image, description]
    description: The fields that each item has to have
  min_description:
    type: number
    default: 20
    description: The fewest characters in a description
  columns:
    type: list
    description: Your own names for fields, each as FIELD=NAME
  sheet:
    type: text
    description: The sheet to read in a workbook
