name: gtin-checkdigit
description: Make each barcode in a product list a valid GTIN-8, GTIN-12, GTIN-13 or GTIN-14.
pattern: evaluator-optimizer
role: [retail]
rung: L1
inputs:
  products: { path: seed/products.csv }
runner:
  default: stub
gate:
  kind: checker
settings:
  lengths:
    {
      type: list,
      default: ["8", "12", "13", "14"],
      choices: ["8", "12", "13", "14"],
      description: How many digits a barcode may have,
    }
  allow_blank: { type: boolean, default: false, description: Whether a product may have no barcode }
