name: meeting-action-items
description: Give every action item in the minutes an owner and a due date.
pattern: evaluator-optimizer
role: [business]
rung: L1
inputs:
  minutes: { path: seed/minutes.md }
settings:
  require: { type: list, choices: [owner, due], default: [owner, due], description: What every action item must have }
  headings:
    type: list
    default:
      [Action items, Action item, Actions, Action points, Action list, Action log, Next steps, To do, Follow up, Tasks]
    description: The headings under which action items are listed
runner:
  default: stub
gate:
  kind: checker
