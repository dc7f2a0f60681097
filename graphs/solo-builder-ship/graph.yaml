name: solo-builder-ship
description: Check the tests, the types and the commit subjects before a small project ships.

nodes:
  tests:
    loop: test-presence-per-module
    loop_package: sha256:2f0f93dd397926947266a31f5bdb45d8011006b180b0cd79023db7c5e9626ff0
  types:
    loop: type-annotations-present
    loop_package: sha256:db948e49ac1764ea69b868ae1e3116909abae08a359a117963cc6c6fcd7eb737
  commits:
    loop: conventional-commits
    loop_package: sha256:414d7f04c41f352560b8dd947c5ee5a1a21cb971dff261fb3735fd2d7a1a6791

  # If a module is left without a test, the tests that do exist are made to pass.
  bug:
    loop: bug-fix-red-green
    loop_package: sha256:ae279ef1290a3e68e5c0a1dbce999f7bb4e2acd039ae96819869bfaf2260cabd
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
