name: a11y
description: Give an HTML page its language, a text alternative for each image and a label for each control.
pattern: evaluator-optimizer
role: [software]
rung: L2
inputs:
  page: { path: seed/signup.html }
runner:
  default: stub
gate:
  kind: checker
settings:
  language:
    type: text
    default: ""
    description: The language of a page that does not give one, such as en or de-CH
  placeholder_names:
    type: boolean
    default: false
    description: Whether a placeholder will do as the name of a field
