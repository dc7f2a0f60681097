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
    loop_package: sha256:09008ef40212548afbf5e50b079ff588c580be8fa8189fd62f4b27738f7f1c97
  runbook:
    loop: runbook-completeness
    loop_package: sha256:889a453e86a794bc1c6e2f2bcd246365ed0118392e55f0fde7ad9527bd88c2cc

  # If the rota keeps a gap, each alert must lead to a runbook. If that fails too, the rota is tried once more.
  alerts:
    loop: alert-runbook-link
    loop_package: sha256:016a52947f89f33c9831e4a98f6d4ba6d8780709be7b30657564502c7141db64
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
