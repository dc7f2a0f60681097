name: prd-acceptance-criteria
description: Give every user story in a PRD acceptance criteria that can be tested.
pattern: evaluator-optimizer
role: [business]
rung: L1
inputs:
  prd: { path: seed/prd.md }
settings:
  labels:
    type: list
    default:
      [
        Acceptance criteria,
        Acceptance criterion,
        Acceptance test,
        Acceptance scenario,
        Acceptance,
        AC,
        Done when,
        Conditions of satisfaction,
        Success criteria,
      ]
    description: The headings and labels that introduce a story's criteria
  min_criteria: { type: number, default: 1, min: 1, description: How many criteria a story needs }
runner:
  default: stub
gate:
  kind: checker
