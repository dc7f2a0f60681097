name: skill-authoring
description: Give a skill the front matter that the Agent Skills specification asks for.
pattern: evaluator-optimizer
role: [agent-tooling]
rung: L2
inputs:
  skill: { path: seed/SKILL.md }
runner:
  default: stub
gate:
  kind: checker
settings:
  required:
    type: list
    default: [name, description]
    description: The fields that each skill has to have
