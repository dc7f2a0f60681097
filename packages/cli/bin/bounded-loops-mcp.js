#!/usr/bin/env node
process.argv.splice(2, 0, "mcp");
require("../dist/code/main.js");
