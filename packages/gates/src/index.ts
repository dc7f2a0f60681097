import type { Plugin } from "@bounded-loops/core";
import { command } from "./command.ts";
import { composite } from "./composite.ts";
import { jsonschema } from "./jsonschema/gate.ts";
import { junit } from "./junit/gate.ts";
import { pytest } from "./pytest/gate.ts";
import { rubric } from "./rubric/gate.ts";
import { scanners } from "./scanners/index.ts";

const plugin: Plugin = {
  name: "@bounded-loops/gates",
  apiVersion: 1,
  gates: {
    command,
    composite,
    pytest,
    junit,
    jsonschema,
    rubric,
    ...scanners,
  },
};
export default plugin;
