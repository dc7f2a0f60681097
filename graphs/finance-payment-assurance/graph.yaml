name: finance-payment-assurance
description: Check the invoices, the journal, the rates and the transfer before a payment.

nodes:
  invoices:
    loop: invoice-3way-match
    loop_package: sha256:a786bce077fa0cd661b481c3b8609df618b77a4e054b8d1f723d42573810e324
  journal:
    loop: journal-entries-balance
    loop_package: sha256:2bacb54a1ac24c4b737314aaf211396c71365e133a257d049156863d33fb627e
  rates:
    loop: fx-rate-sanity
    loop_package: sha256:71351e41667f8888c7938b39d50b16e830e0cf604971c4e9d56afc49dcb1a772
  transfer:
    loop: iso20022-payment-valid
    loop_package: sha256:51efda550b28052449f2f2d69c17813d3b5e5b402f01d7b14fba8714c08ff384

  # If the journal cannot be balanced, the ledger is reconciled for whoever takes over.
  ledger:
    loop: ledger-reconciliation
    loop_package: sha256:42d93e097e05e38e9f578c0cce42d04ada0f8a82285244627da3b51bcc9d219f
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
