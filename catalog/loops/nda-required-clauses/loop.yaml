name: nda-required-clauses
description: Make an NDA cover confidentiality, permitted disclosures, return of materials, term and governing law.
pattern: evaluator-optimizer
role: [legal]
rung: L2
inputs:
  nda: { path: seed/nda.md }
settings:
  clauses:
    type: list
    default: [Confidentiality, Permitted disclosures, Return of materials, Term, Governing law]
    description: The clauses that an agreement must have
runner:
  default: stub
gate:
  kind: checker
