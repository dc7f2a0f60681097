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
  kind: checker
settings:
  required:
    type: list
    default: [id, title, description, link, image_link, availability, price]
    description: The fields that each item has to have
  columns:
    type: list
    description: Your own names for fields, each as FIELD=NAME
  date_order:
    type: text
    description: What comes first in 01/02/2026
    choices: [day, month]
  sheet:
    type: text
    description: The sheet to read in a workbook
