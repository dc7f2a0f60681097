name: retail-listing-release
description: Check the barcodes, the feed and the margins before products are listed.

nodes:
  barcodes:
    loop: gtin-checkdigit
    loop_package: sha256:b56d4a2c5cdb77c7b354a98aaa0f416e29d989164906992805ab3afcec02e9eb
  feed:
    loop: product-feed-schema
    loop_package: sha256:8a51b865872371cb6b953926e994c2cf8fce35c5526dc6612c6d430ffd6e7980
  margins:
    loop: price-margin-floor
    loop_package: sha256:61321e2a9198fda6494e72f05d23087bd5f20e363fdd5d8d2d489b40c3b37092

  # If the prices go back to the buyer, the stock figures are put right in the meantime.
  stock:
    loop: inventory-nonnegative
    loop_package: sha256:29eecc7467627161040d07938e259d6c4783a2ef726ac18e79159d41cb3e21b3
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
