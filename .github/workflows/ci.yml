name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with: { node-version: 20 }
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - uses: actions/setup-go@v6
        with: { go-version: stable, cache: false }
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - uses: actions/cache@v5
        with:
          path: ~/.cache/bounded-loops-tools
          key: tools-${{ hashFiles('scripts/tools/**') }}
          restore-keys: tools-
      - name: Allow the user namespaces that bubblewrap needs
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with: { node-version: 20 }
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - uses: actions/setup-go@v6
        with: { go-version: stable, cache: false }
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - uses: actions/cache@v5
        with:
          path: ~/.cache/bounded-loops-tools
          key: macos-tools-${{ hashFiles('scripts/tools/**') }}
          restore-keys: macos-tools-
      - name: Install GNU sed, with which the tests' workers edit files
        run: |
          brew install gnu-sed
          echo "$(brew --prefix gnu-sed)/libexec/gnubin" >> "$GITHUB_PATH"
      - name: Install the agents and the toolchains
        run: >-
          npm run tools --
          bubblewrap bun cargo claude-code cmake codex gemini go gradle hermes js-runners make maven mise node24
          npm-project opencode openssl poetry pytest redis rustup sandbox-runtime setuptools tox uv yarn zsh
      - name: The engine under Seatbelt
        run: npm test -- packages/core packages/cli/test/{sandbox,until,lifecycle,apply,receipts}.test.ts
      - name: The agents and the toolchains under Seatbelt
        if: ${{ !cancelled() }}
        # macOS has no network namespaces, and this runner holds no account.
        env: { BL_TEST_OWN_NETWORK: 1, BL_TEST_REQUIRE_TOOLS: 1 }
        run: >-
          npm test --
          packages/runners/test/agents packages/runners/test/hermes.test.ts packages/cli/test/ecosystems
          packages/cli/test/own-repository/as-on-a-mac.test.ts
