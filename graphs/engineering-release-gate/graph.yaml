name: engineering-release-gate
description: Check the dependencies, the CORS rules and the image before a release.

nodes:
  dependencies:
    loop: dependency-pinning
    loop_package: sha256:bbe13b8e5024fffcdabdbb01ecbaa47aa53d2cd5d3c1548da3f08072b9fe3d0c
  cors:
    loop: cors-not-wildcard
    loop_package: sha256:fd2aac6b9fc7180a9c838f853d5b16f4a694a9294c18a8427d09d0c175b480b9
  image:
    loop: dockerfile-no-root
    loop_package: sha256:21c43bd57b1f58e99b6aba045fea38119a06db2cfa01bf76161e315536d2b05e

  # If any origin may still send credentials, those in the source are moved out of it.
  leaks:
    loop: secret-scan-keyless
    loop_package: sha256:49bec164f149257fc8ec62dd86b623c1cae9898334696c2ed83567cb9371ce9d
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
