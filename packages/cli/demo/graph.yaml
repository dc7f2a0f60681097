name: demo
description: A worker says that it is done, its gate disagrees, and only the fixed file reaches the publish.

nodes:
  prices:
    loop: ./prices
  listed:
    kind: publish
    needs: prices
