name: frontmatter-schema
description: Give a post's front matter a title and a date, and put its slug and tags in the right form.
pattern: evaluator-optimizer
role: [content]
rung: L1
inputs:
  post: { path: seed/post.md }
runner:
  default: stub
gate:
  kind: checker
settings:
  required:
    type: list
    default: [title, date]
    description: The fields that each post has to have
  columns:
    type: list
    description: Your own names for fields, each as FIELD=NAME
  date_order:
    type: text
    description: What comes first in 01/02/2026
    choices: [day, month]
