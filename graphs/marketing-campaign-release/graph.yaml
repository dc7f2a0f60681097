name: marketing-campaign-release
description: Check a campaign's search snippet, reading level and images before it goes out.

nodes:
  snippet:
    loop: seo-meta-limits
    loop_package: sha256:be08c469e53cbbe9d5b1fdef6ae8d7030d41ed4fcedcb0e39aad838b7928f66e
  reading:
    loop: reading-level-gate
    loop_package: sha256:ec4f58449dbcba157fb93b951c349b4498ca9eac9bdb1c2e882ccab3a6857c94
  images:
    loop: alt-text-present
    loop_package: sha256:22d789d5494f7805837006404de564a2eb15d85981eebe9d5a7b06ae5a0e1085

  # If the post goes back to its author, its sources are checked in the meantime.
  claims:
    loop: claim-source-mapping
    loop_package: sha256:40d5e566d40fb50cec44a6c9c6376e675cea6919dd816d619bbfab1a05e08bec
    needs: { node: images, when: failed }

  checked:
    mode: all_successful
    needs: [snippet, reading, images]
  sign-off:
    required_role: content-editor
    needs: checked
  # With neither run nor https, it only records a receipt.
  launch:
    kind: publish
    needs: sign-off
    effects: external_write
    isolation: container_restricted
