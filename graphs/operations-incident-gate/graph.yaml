name: operations-incident-gate
description: Check the error budget, the rota and the runbook before an incident is closed.
policies:
  repair_budget: 1

nodes:
  slo:
    loop: slo-error-budget
    loop_package: sha256:9a08cfcc7a01ffc12943bc4423c6e514aca8726aeb8a4df1dade47e9bb686d43
  rota:
    loop: oncall-coverage
    loop_package: sha256:f9f9bd2f0030afaa4e3ac9181a6c689f3fa1d9ee52ee8cf28a200366ea7de1bf
  runbook:
    loop: runbook-completeness
    loop_package: sha256:39cf07a74657874a7ae498cde174e7a324a3a64cd6a820de14db1738a333d164

  # If the rota keeps a gap, each alert must lead to a runbook. If that fails too, the rota is tried once more.
  alerts:
    loop: alert-runbook-link
    loop_package: sha256:1c210e0d0060c1bbfae467e8fb67a0cbf4673775d701ae55428e425c2c17a872
    needs: { node: rota, when: failed }
    on_failure: { mode: repair, target: rota }

  checked:
    mode: all_successful
    needs: [slo, rota, runbook]
  sign-off:
    required_role: sre-lead
    needs: checked
  # With neither run nor https, it only records a receipt.
  close:
    kind: publish
    needs: sign-off
    effects: external_write
    isolation: container_restricted
