name: finance-payment-assurance
description: Check the invoices, the journal, the rates and the transfer before a payment.

nodes:
  invoices:
    loop: invoice-3way-match
    loop_package: sha256:376f99d0b42ccb21de6422dc1803064419018d5cf97349e1c02200d890047805
  journal:
    loop: journal-entries-balance
    loop_package: sha256:1fd33a5d9dd1be52b52cf3f64c440d3ff3b317f997423f52e2cacf3aef897a25
  rates:
    loop: fx-rate-sanity
    loop_package: sha256:d1524402e65ca475fead56908988d8a99c6791064aed3c55254f7eb2802c1bbb
  transfer:
    loop: iso20022-payment-valid
    loop_package: sha256:4c2a53294dac54c071556654db6e82701857928421fb78e50eb3e3b3dc7ba0b4

  # If the journal cannot be balanced, the ledger is reconciled for whoever takes over.
  ledger:
    loop: ledger-reconciliation
    loop_package: sha256:9d8b282fb37e3391433e109091806f07c4fc9bb14119802d0a7b7479b2acc6e7
    needs: { node: journal, when: failed }

  checked:
    mode: all_successful
    needs: [invoices, journal, rates, transfer]
  sign-off:
    required_role: finance-controller
    needs: checked
  # With neither run nor https, it only records a receipt.
  pay:
    kind: publish
    needs: sign-off
    effects: external_write
    isolation: container_restricted
