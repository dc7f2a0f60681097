name: content-fact-gate
description: Make every web link in an article lead to a page that is still there.
pattern: evaluator-optimizer
role: [content]
rung: L2
inputs:
  article: { path: seed/article.md }
  known: { path: seed/known-links.csv }
settings:
  skip_hosts: { type: list, default: [], description: "Hosts whose links are not checked, with their subdomains" }
runner:
  default: stub
gate:
  kind: checker
forbid: [seed/known-links.csv]
