name: finance-payment-assurance
description: Check the invoices, the journal, the rates and the transfer before a payment.

nodes:
  invoices:
    loop: invoice-3way-match
    loop_package: sha256:df17b8800d23c5b23b11b8652e7fb5a1958e9555e1239f43bf9d9598531061ac
  journal:
    loop: journal-entries-balance
    loop_package: sha256:fbd8c493e12e0aeabf502b4990dffeb3de9dc743e3a388f59a6fd3141719cfee
  rates:
    loop: fx-rate-sanity
    loop_package: sha256:c496146c9d8411443e59d3eae1d731bab1e5a301bbb4b54dd3bbcc7173bfb060
  transfer:
    loop: iso20022-payment-valid
    loop_package: sha256:d0f89458ce9d4bee2801aec8e7a597b9b8d0d19aa2b179511ae89ffbec2cc9c1

  # If the journal cannot be balanced, the ledger is reconciled for whoever takes over.
  ledger:
    loop: ledger-reconciliation
    loop_package: sha256:0689aaae4ddb4a7a76db3e708bb47c93e186238ac331eec18723c25385a2ad47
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
