name: gdpr-dpa-terms
description: Make a data processing agreement cover each topic that GDPR Art. 28(3) demands.
pattern: evaluator-optimizer
role: [legal]
rung: L2
inputs:
  dpa: { path: seed/dpa.md }
settings:
  topics:
    type: list
    default:
      [
        Subject matter,
        Duration,
        Nature,
        Purpose,
        Types of personal data,
        Categories of data subjects,
        Instructions,
        Confidentiality,
        Security,
        Sub-processors,
        Data subject requests,
        Breaches,
        Impact assessments,
        Deletion or return,
        Audits,
        Unlawful instructions,
      ]
    description: The topics that an agreement must cover
runner:
  default: stub
gate:
  kind: checker
