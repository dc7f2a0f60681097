#!/usr/bin/env node
require("../dist/code/main.js");
