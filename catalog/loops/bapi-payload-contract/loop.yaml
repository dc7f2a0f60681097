name: bapi-payload-contract
description: Make the HEADDATA and CLIENTDATA of an SAP material-save payload valid.
pattern: evaluator-optimizer
role: [enterprise-erp]
rung: L2
inputs:
  payload: { path: seed/payload.json }
runner:
  default: stub
gate:
  kind: checker
settings:
  required:
    type: list
    default: [MATERIAL, IND_SECTOR, MATL_TYPE, BASIC_VIEW, BASE_UOM]
    description: The fields of HEADDATA and CLIENTDATA that each call has to have
