packages:
  - packages/*

engineStrict: true
onlyBuiltDependencies:
  - esbuild
ignoredBuiltDependencies:
  - "@swc/core"
  - protobufjs
  # Only their WebAssembly files are used.
  - tree-sitter-bash
  - tree-sitter-c
  - tree-sitter-go
  - tree-sitter-java
  - tree-sitter-javascript
  - tree-sitter-python
  - tree-sitter-rust
  - tree-sitter-typescript

overrides:
  # The first-generation MCP client, which only tests use, would take a newer one that needs Node 22.
  "@modelcontextprotocol/sdk>@hono/node-server": 2.1.13
