name: iso20022-payment-valid
description: Give a credit transfer valid ids, amounts, currencies, IBANs and control sums.
pattern: evaluator-optimizer
role: [finance]
rung: L2
inputs:
  payment: { path: seed/pain001.xml }
runner:
  default: stub
gate:
  kind: checker
settings:
  iban_only:
    type: boolean
    default: false
    description: Whether every account has to be an IBAN, as in SEPA
  currencies:
    type: list
    default: []
    description: The currencies that are allowed, if not all of ISO 4217
  unique_ids: { type: boolean, default: true, description: Whether each transfer needs an EndToEndId of its own }
