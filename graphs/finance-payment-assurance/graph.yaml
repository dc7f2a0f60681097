name: finance-payment-assurance
description: Check the invoices, the journal, the rates and the transfer before a payment.

nodes:
  invoices:
    loop: invoice-3way-match
    loop_package: sha256:df17b8800d23c5b23b11b8652e7fb5a1958e9555e1239f43bf9d9598531061ac
  journal:
    loop: journal-entries-balance
    loop_package: sha256:f907a2e36c0fc0a7ccc9935bb7478d50fbadfbae247ca150199e89cd6ff032b8
  rates:
    loop: fx-rate-sanity
    loop_package: sha256:a0a405a127494cc8aa41e2c5d4cb952f00d9298dc1938999691969db26c4508b
  transfer:
    loop: iso20022-payment-valid
    loop_package: sha256:a215ebd111b48d18d73bdca24b2794f337bcf02b115ab40fca91a3e1b73f87a9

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
