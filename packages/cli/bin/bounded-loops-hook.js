#!/usr/bin/env node
process.argv.splice(2, 0, "hook");
require("../dist/code/main.js");
