name: engineering-release-gate
description: Check the dependencies, the CORS rules and the image before a release.

nodes:
  dependencies:
    loop: dependency-pinning
    loop_package: sha256:6c8021e75669453e0e82c4624b77b2d40334191f3c8c0648b70f300bd4441178
  cors:
    loop: cors-not-wildcard
    loop_package: sha256:2ba2e0a52e9b9c5c9264fa796e40f1ba17b11be6efbea8d73874085625fd42cc
  image:
    loop: dockerfile-no-root
    loop_package: sha256:43df58a9011a6c5b83b5d1ce96ebfde4ad740b83b7a7b54a44363b9019bf3552

  # If any origin may still send credentials, those in the source are moved out of it.
  leaks:
    loop: secret-scan-keyless
    loop_package: sha256:b07bb313fc373200282a46e37ed674c27667f7831bb2eb651d3f5c6e8ec651e0
    needs: { node: cors, when: failed }

  checked:
    mode: all_successful
    needs: [dependencies, cors, image]
  sign-off:
    required_role: release-manager
    needs: checked
  # With neither run nor https, it only records a receipt.
  release:
    kind: publish
    needs: sign-off
    effects: external_write
    isolation: container_restricted
