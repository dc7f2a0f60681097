name: skill-authoring
description: Give a skill a kebab-case name, a description and a list of allowed tools.
pattern: evaluator-optimizer
role: [agent-tooling]
rung: L2
inputs:
  skill: { path: seed/SKILL.md }
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.yaml
      file: seed/SKILL.md
      assert_formats: true
      each_record: { unique: name }
      keep_values: true
    - kind: repairs
