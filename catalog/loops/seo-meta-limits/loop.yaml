name: seo-meta-limits
description: Give a page a title of 1-60 characters and a description of 1-160.
pattern: evaluator-optimizer
role: [content]
rung: L1
inputs:
  page: { path: seed/page.html }
settings:
  min_title: { type: number, default: 1, min: 1, description: The fewest characters in a title }
  max_title: { type: number, default: 60, min: 1, description: The most characters in a title }
  min_description: { type: number, default: 1, min: 1, description: The fewest characters in a description }
  max_description: { type: number, default: 160, min: 1, description: The most characters in a description }
runner:
  default: stub
gate:
  kind: checker
