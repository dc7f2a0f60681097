name: bounded-loops
description: Run an agent until a check that it cannot edit passes. Uploads the patch and its receipt, and pushes nothing.
branding:
  icon: repeat
  color: green

inputs:
  gate:
    description: Commands that must exit 0, one to a line. No shell runs them.
  typed-gate:
    description: Typed gates, such as gitleaks, one to a line.
  loop:
    description: A loop package's folder or catalog name, in place of gates.
  input:
    description: With a loop, PORT=FILE for each of your own files, one to a line.
  task:
    description: What the agent is to do. With a gate, by default to make that pass. With none, it runs as bl do, and ends waiting for review.
  task-file:
    description: The same, from a file.
  list:
    description: In place of a task, the file of a to-do list.
  check:
    description: With a task or a list and no gate, commands that must go on passing, one to a line. By default, the project's own.
  refactor:
    description: Whether a task with no gate needs no new test.
    default: "false"
  test-first:
    description: Whether one agent writes failing tests for a task with no gate, and another the code.
    default: "false"
  scope:
    description: Keep only edits to these globs, one to a line.
  forbid:
    description: Protect these globs too, one to a line.
  allow:
    description: Let the agent edit these protected globs, one to a line.
  held-out:
    description: Globs of checks that the agent never sees, one to a line.
  known-failure:
    description: Tests that fail before any work and may go on failing, by name or glob, one to a line.
  setup:
    description: A command that installs the dependencies afresh.
  runner:
    description: The worker, such as claude-code or codex. An earlier step has to install it.
  agent-cmd:
    description: Any command as the worker.
  model:
    description: The model that the agent is to use.
  max-iterations:
    description: The most laps. By default, 10.
  max-wallclock:
    description: The most time, such as 20m. By default, 1h.
  max-tokens:
    description: The most tokens.
  max-cost-usd:
    description: The most money, or none. By default, 10 US dollars.
  max-memory:
    description: End a command that uses more memory, such as 4G. By default, three quarters of the runner's.
  gate-timeout:
    description: The longest that one check may take. By default, 10m.
  gate-network:
    description: Whether the gate may use the network, as for a service container.
    default: "false"
  allow-host:
    description: Hosts that the worker may reach beside its model's and the project's registries, one to a line.
  env:
    description: Names of variables to forward to the worker and the gate, one to a line.
  share:
    description: Files, folders and sockets to let into the sandbox, one to a line.
  build:
    description: A command to run before each check, if the tests load build output.
  isolation:
    description: Whether to sandbox. One of required, auto and none.
    default: required
  trust:
    description: Whether to run the plugins and runners that the checkout's config.toml names. Never for a stranger's branch.
    default: "false"
  working-directory:
    description: Where the loop starts.
    default: .
  artifact-name:
    description: The name of the uploaded artifact.
    default: bounded-loops

outputs:
  status:
    description: DONE, HALT, PAUSE, KILLED, ERROR or REFUSED. A task with no gate is never DONE, since nobody has reviewed it.
    value: ${{ steps.loop.outputs.status }}
  reason:
    description: Why it ended so. This may hold text from the worker or the gate.
    value: ${{ steps.loop.outputs.reason }}
  laps:
    description: The worker's turns.
    value: ${{ steps.loop.outputs.laps }}
  run-id:
    description: The run's id.
    value: ${{ steps.loop.outputs.run-id }}
  ledger-head:
    description: The ledger's last hash, for bl verify --expect-head.
    value: ${{ steps.loop.outputs.ledger-head }}
  patch:
    description: The patch's path, only if the run is DONE and changed something.
    value: ${{ steps.loop.outputs.patch }}
  unreviewed-patch:
    description: The patch's path, only if a task or a list is ready for review. No person has seen it, so open a pull request with it.
    value: ${{ steps.loop.outputs.unreviewed-patch }}
  folder:
    description: The folder that was uploaded.
    value: ${{ steps.loop.outputs.folder }}

runs:
  using: composite
  steps:
    - name: Build bl
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && npm run --silent setup

    # Your own runner's packages and kernel settings are yours to change.
    - name: Install the sandbox
      if: runner.os == 'Linux' && runner.environment == 'github-hosted' && inputs.isolation != 'none'
      shell: bash
      run: |
        # A container job may lack sudo and apt-get, and cannot change the kernel. bl then says what is missing.
        if [ "$(id -u)" = 0 ]; then sudo=; elif command -v sudo >/dev/null; then sudo=sudo; else exit 0; fi
        if ! command -v bwrap >/dev/null && command -v apt-get >/dev/null; then
          $sudo apt-get update -qq
          $sudo apt-get install -y -qq bubblewrap
        fi
        $sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0 || true

    - name: Run the loop
      id: loop
      shell: bash
      env:
        BL_ACTION_INPUTS: ${{ toJSON(inputs) }}
      run: exec node "$GITHUB_ACTION_PATH/scripts/action.mjs"

    - name: Upload the patch and the report
      if: always() && steps.loop.outputs.folder
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ steps.loop.outputs.folder }}
