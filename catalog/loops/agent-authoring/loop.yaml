name: agent-authoring
description: Give a sub-agent definition a valid name, description, tools and model.
pattern: evaluator-optimizer
role: [agent-tooling]
rung: L2
inputs:
  agent: { path: seed/agent.md }
runner:
  default: stub
gate:
  kind: checker
settings:
  required:
    type: list
    default: [name, description]
    description: The fields that each agent has to have
  models:
    type: list
    default: [sonnet, opus, haiku, fable, inherit]
    description: The model names that are allowed beside full model ids
