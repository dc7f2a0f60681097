name: claim-source-mapping
description: Make every [S#] marker in an article name a source from its list.
pattern: evaluator-optimizer
role: [research]
rung: L1
inputs:
  article: { path: seed/article.md }
  sources: { path: seed/sources.csv }
settings:
  headings:
    type: list
    default: [Sources, Source, Source list, References, Bibliography]
    description: The headings under which an article lists its own sources
runner:
  default: stub
gate:
  kind: checker
forbid: [seed/sources.csv]
