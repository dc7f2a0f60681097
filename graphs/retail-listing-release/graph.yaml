name: retail-listing-release
description: Check the barcodes, the feed and the margins before products are listed.

nodes:
  barcodes:
    loop: gtin-checkdigit
    loop_package: sha256:5922b68ee7a80a7d1e3c713f6e5d6e87c134cca0490fd918b9a8a2d14ba4a488
  feed:
    loop: product-feed-schema
    loop_package: sha256:ed5b6da35aa16b60597401dd11ac73471b5535cb8218584a11f361a032e129dc
  margins:
    loop: price-margin-floor
    loop_package: sha256:1140a8ab2be1a56c4675acc9e0f2c0dec0725cbb30d57d4b4baa6bf89069f048

  # If the prices go back to the buyer, the stock figures are put right in the meantime.
  stock:
    loop: inventory-nonnegative
    loop_package: sha256:0376a66a264ad8e93120d97a6591ee6ec2f22e59beaa37311abb6f7328f39e13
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
