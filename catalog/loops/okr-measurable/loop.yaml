name: okr-measurable
description: Give every key result a number, a unit and a due date.
pattern: evaluator-optimizer
role: [business]
rung: L1
inputs:
  okrs: { path: seed/okrs.yaml }
settings:
  require:
    type: list
    choices: [number, unit, due]
    default: [number, unit, due]
    description: What every key result must have
runner:
  default: stub
gate:
  kind: checker
