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
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.yaml
      file: seed/agent.md
      assert_formats: true
      each_record: { unique: name }
      keep_values: true
    - kind: repairs
