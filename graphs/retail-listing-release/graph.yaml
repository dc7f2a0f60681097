name: retail-listing-release
description: Check the barcodes, the feed and the margins before products are listed.

nodes:
  barcodes:
    loop: gtin-checkdigit
    loop_package: sha256:582e4e0cb885871f4898ee2f56f86ffee7fa53fc7b17748352065b4e32504407
  feed:
    loop: product-feed-schema
    loop_package: sha256:ed5b6da35aa16b60597401dd11ac73471b5535cb8218584a11f361a032e129dc
  margins:
    loop: price-margin-floor
    loop_package: sha256:3de578a7605a93c210cc005538eaa24aca3d5a2ff6562aaf00eb66dd6884ea84

  # If the prices go back to the buyer, the stock figures are put right in the meantime.
  stock:
    loop: inventory-nonnegative
    loop_package: sha256:02656c73c1bd1ea023149d20922b0551388955b7100e48e16cdd75c7c691be2c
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
