name: customer-data-request
description: Check the contract, the policy and the code before a customer's data is released.

nodes:
  dpa:
    loop: gdpr-dpa-terms
    loop_package: sha256:a32ec51661c650ab4f1bb89202708ed553e9348e9c2cffe111ac9289cb6eaf85
  policy:
    loop: privacy-policy-completeness
    loop_package: sha256:3627408e220e2dfc489d0303cd0bea553d168813f213e433fd195e12ecd6bb65
  source:
    loop: secret-scan-keyless
    loop_package: sha256:b07bb313fc373200282a46e37ed674c27667f7831bb2eb651d3f5c6e8ec651e0

  # If the agreement cannot be mended, its clauses are laid out for whoever takes over.
  clauses:
    loop: contract-clause-extraction
    loop_package: sha256:89e9eca1995bcbc19d60d91000d6479911899eeb3ae9137210865b9e29280122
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
