name: json-config-schema
description: Give a service's configuration a valid service name, port and log_level.
pattern: evaluator-optimizer
role: [software]
rung: L1
inputs:
  config: { path: seed/config.json }
runner:
  default: stub
gate:
  kind: checker
settings:
  required:
    type: list
    default: [service, port, log_level]
    description: The fields that each service has to have
  log_levels:
    type: list
    default: [trace, debug, info, warn, error, fatal]
    description: The levels that log_level may have
  columns:
    type: list
    description: Your own names for fields, each as FIELD=NAME
