name: finance-payment-assurance
description: Check the invoices, the journal, the rates and the transfer before a payment.

nodes:
  invoices:
    loop: invoice-3way-match
    loop_package: sha256:df17b8800d23c5b23b11b8652e7fb5a1958e9555e1239f43bf9d9598531061ac
  journal:
    loop: journal-entries-balance
    loop_package: sha256:be26774db6d47b4270e3b488feea07f67a9da4fdab3e1a8a07b550579ba3c23d
  rates:
    loop: fx-rate-sanity
    loop_package: sha256:8dc320359bfd63aab955bd2143b6299f66e341fd4c508c7039ca108ca0fa4263
  transfer:
    loop: iso20022-payment-valid
    loop_package: sha256:2acd534e90d274d70d3535a612db3cd469cb3a2fd95086e5585c53178a0378e8

  # If the journal cannot be balanced, the ledger is reconciled for whoever takes over.
  ledger:
    loop: ledger-reconciliation
    loop_package: sha256:d734f41c43453c2597faae65bca4eaa89fb609a4efd233b2252b838e1956a899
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
