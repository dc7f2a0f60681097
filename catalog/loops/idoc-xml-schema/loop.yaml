name: idoc-xml-schema
description: Give each SAP IDoc in an XML file a complete control record, a header and items.
pattern: evaluator-optimizer
role: [enterprise-erp]
rung: L2
inputs:
  idoc: { path: seed/orders.xml }
runner:
  default: stub
gate:
  kind: checker
settings:
  required:
    type: list
    default: [TABNAM, DIRECT, IDOCTYP, MESTYP, SNDPOR, SNDPRT, SNDPRN, RCVPOR, RCVPRN]
    description: The fields that each control record has to have
