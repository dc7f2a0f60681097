name: contract-clause-extraction
description: Extract a contract's title, parties and mandatory clauses, word for word.
pattern: evaluator-optimizer
role: [legal]
rung: L2
inputs:
  extraction: { path: seed/extraction.json }
  contract: { path: seed/contract.md }
forbid: [seed/contract.md]
runner:
  default: stub
gate:
  kind: checker
settings:
  clauses:
    type: list
    default: [termination, confidentiality, liability, governing_law]
    description: The clauses that have to be extracted
