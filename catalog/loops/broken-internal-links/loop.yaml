name: broken-internal-links
description: Make every relative link in a folder of Markdown lead to a file and a heading that exist.
pattern: evaluator-optimizer
role: [content]
rung: L1
inputs:
  docs: { path: seed/docs }
settings:
  base_path: { type: text, default: /, description: "Where the site serves the folder, such as /docs" }
  anchors:
    type: text
    choices: [github, collapsed]
    default: github
    description: Whether the heading "A & B" is a--b, as on GitHub, or a-b
  outside_links:
    type: text
    choices: [skip, fail]
    default: skip
    description: What to do with a link that leaves the folder, and so cannot be checked
runner:
  default: stub
gate:
  kind: checker
