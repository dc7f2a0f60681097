name: type-annotations-present
description: Give each exported function a type for every parameter and for its result.
pattern: evaluator-optimizer
role: [software]
rung: L1
inputs:
  source: { path: seed/src }
runner:
  default: stub
gate:
  kind: checker
  runs_code: true
settings:
  results:
    type: boolean
    default: true
    description: Whether a function's result needs a type, as its parameters do
  allow_any:
    type: boolean
    default: false
    description: Whether an any that is already written may stay
