name: retail-listing-release
description: Check the barcodes, the feed and the margins before products are listed.

nodes:
  barcodes:
    loop: gtin-checkdigit
    loop_package: sha256:582e4e0cb885871f4898ee2f56f86ffee7fa53fc7b17748352065b4e32504407
  feed:
    loop: product-feed-schema
    loop_package: sha256:4a46d4bfdd4fb5bb2adecdf1cd77a747ca6a1e68192bece663f431e07c5fc8fd
  margins:
    loop: price-margin-floor
    loop_package: sha256:3de578a7605a93c210cc005538eaa24aca3d5a2ff6562aaf00eb66dd6884ea84

  # If the prices go back to the buyer, the stock figures are put right in the meantime.
  stock:
    loop: inventory-nonnegative
    loop_package: sha256:693af59d19e3f038c33d1057f570d9a839fb1e66fe7a3c29cbf6c675ece7f03a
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
