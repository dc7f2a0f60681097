name: contract-defined-terms
description: Give every term that a contract sets in bold an entry under Definitions.
pattern: evaluator-optimizer
role: [legal]
rung: L2
inputs:
  contract: { path: seed/contract.md }
settings:
  headings:
    type: list
    default: [Definition, Defined terms, Interpretation, Glossary]
    description: The headings under which terms are defined
  ignore: { type: list, default: [], description: Phrases in bold that need no definition }
runner:
  default: stub
gate:
  kind: checker
