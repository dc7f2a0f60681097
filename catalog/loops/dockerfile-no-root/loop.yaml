name: dockerfile-no-root
description: Make a Dockerfile pin its base images and run as a user other than root.
pattern: evaluator-optimizer
role: [security]
rung: L1
inputs:
  dockerfile: { path: seed/Dockerfile }
runner:
  default: stub
gate:
  kind: checker
settings:
  pin:
    type: text
    choices: [version, digest, none]
    default: version
    description: How exactly a base image has to be named
