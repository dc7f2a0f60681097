name: customer-data-request
description: Check the contract, the policy and the code before a customer's data is released.

nodes:
  dpa:
    loop: gdpr-dpa-terms
    loop_package: sha256:eb3f336aa4c624a02da33db1bda0bc01d0624c58a5df1be9195f62f836d9eb8b
  policy:
    loop: privacy-policy-completeness
    loop_package: sha256:164a60269e38ddf0541db3d0aa85ba7420052581ab5d9933fa328d1e49f8b7c1
  source:
    loop: secret-scan-keyless
    loop_package: sha256:49bec164f149257fc8ec62dd86b623c1cae9898334696c2ed83567cb9371ce9d

  # If the agreement cannot be mended, its clauses are laid out for whoever takes over.
  clauses:
    loop: contract-clause-extraction
    loop_package: sha256:10b14944df279f53843c58db87a18bec754595c00e6c8df8bcbd789c37aac683
    needs: { node: dpa, when: failed }

  checked:
    mode: all_successful
    needs: [dpa, policy, source]
  sign-off:
    required_role: privacy-officer
    needs: checked
  # With neither run nor https, it only records a receipt.
  release-data:
    kind: publish
    needs: sign-off
    effects: external_write
    isolation: container_restricted
