name: privacy-policy-completeness
description: Make a privacy policy cover collection, use, sharing, retention, rights and contact.
pattern: evaluator-optimizer
role: [legal]
rung: L2
inputs:
  policy: { path: seed/privacy.md }
settings:
  sections:
    type: list
    default: [Collection, Use, Sharing, Retention, Rights, Contact]
    description: The sections that a policy must have
runner:
  default: stub
gate:
  kind: checker
