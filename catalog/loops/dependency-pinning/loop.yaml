name: dependency-pinning
description: Pin each line of a pip requirements file to one exact version.
pattern: evaluator-optimizer
role: [security]
rung: L1
inputs:
  requirements: { path: seed/requirements.txt }
  installed: { path: seed/installed.txt, required: false }
runner:
  default: stub
gate:
  kind: checker
forbid:
  - seed/installed.txt
settings:
  unpinned:
    type: list
    default: []
    description: Packages that may stay unpinned, such as pip and setuptools
  tags:
    type: boolean
    default: false
    description: Whether a version tag will do as the pin of a repository
