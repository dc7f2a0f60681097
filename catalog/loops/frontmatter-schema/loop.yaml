name: frontmatter-schema
description: Give a post's front matter a valid title, date, slug and tags.
pattern: evaluator-optimizer
role: [content]
rung: L1
inputs:
  post: { path: seed/post.md }
runner:
  default: stub
gate:
  kind: composite
  gates:
    - kind: jsonschema
      schema: schema.yaml
      file: seed/post.md
      assert_formats: true
      each_record: { unique: slug }
      keep_values: true
    - kind: repairs
