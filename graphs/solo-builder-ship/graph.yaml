name: solo-builder-ship
description: Check the tests, the types and the commit subjects before a small project ships.

nodes:
  tests:
    loop: test-presence-per-module
    loop_package: sha256:351724f1562f7ed6c68aa9d8f4cedf7e73cac4e3a520668adad392965f6f8a35
  types:
    loop: type-annotations-present
    loop_package: sha256:1993f22ef154b452d45383917caf8ba33a1202e0fb52efa5a43181e488d5ee6e
  commits:
    loop: conventional-commits
    loop_package: sha256:d8cc04059e1292128eb80313d4296c621de2155bcb9b380dec3f479312be3317

  # If a module is left without a test, the tests that do exist are made to pass.
  bug:
    loop: bug-fix-red-green
    loop_package: sha256:a34a08c0748e27f450c93d503be55d786586a8cb581d0aaaec5aeef7521f8d69
    needs: { node: tests, when: failed }

  checked:
    mode: all_successful
    needs: [tests, types, commits]
  sign-off:
    required_role: maintainer
    needs: checked
  # With neither run nor https, it only records a receipt.
  ship:
    kind: publish
    needs: sign-off
    effects: external_write
    isolation: container_restricted
