name: solo-builder-ship
description: Check the tests, the types and the commit subjects before a small project ships.

nodes:
  tests:
    loop: test-presence-per-module
    loop_package: sha256:8974acf0e5ccca217793a4e8ffec557a8a1b6857361135b2459752afb2ff0774
  types:
    loop: type-annotations-present
    loop_package: sha256:9d44690a546fd8506075c19b32b890e8ca275db5c3736f3b8c96800b5de16cdd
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
