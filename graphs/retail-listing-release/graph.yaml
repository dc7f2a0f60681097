name: retail-listing-release
description: Check the barcodes, the feed and the margins before products are listed.

nodes:
  barcodes:
    loop: gtin-checkdigit
    loop_package: sha256:ace7d86699655f609e6f9c315d3bf0f81f5d65656800bbff8e295ba7ac580f79
  feed:
    loop: product-feed-schema
    loop_package: sha256:ed5b6da35aa16b60597401dd11ac73471b5535cb8218584a11f361a032e129dc
  margins:
    loop: price-margin-floor
    loop_package: sha256:1140a8ab2be1a56c4675acc9e0f2c0dec0725cbb30d57d4b4baa6bf89069f048

  # If the prices go back to the buyer, the stock figures are put right in the meantime.
  stock:
    loop: inventory-nonnegative
    loop_package: sha256:850dce8755d7d8bded3ac1a5ae8fd273783bbc2ce5e91098ea4d30ff1e2ba708
    needs: { node: margins, when: failed }

  checked:
    mode: all_successful
    needs: [barcodes, feed, margins]
  sign-off:
    required_role: merchandising-lead
    needs: checked
  # With neither run nor https, it only records a receipt.
  list:
    kind: publish
    needs: sign-off
    effects: external_write
    isolation: container_restricted
