import { readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { toolFolder, toolPath } from "../../packages/test-support/src/index.ts";

interface Needs {
  /** Recipes in scripts/tools. Their programs go on PATH, and their node_modules on NODE_PATH. */
  tools: string[];
  /** Fewer than the default, for a gate that takes seconds to start. */
  mutants?: number;
  /** More for `bl run` and `bl lint`. */
  flags?: string[];
  env?: Record<string, string>;
}

/** The loops that need more than Node. Add a line for yours. */
const NEEDS: Record<string, Needs> = {
  "adk-example": { tools: ["adk"], mutants: 6 },
  "autogen-example": { tools: ["agent-framework"], mutants: 6 },
  "checkov-example": { tools: ["checkov"], mutants: 4 },
  "crewai-example": { tools: ["crewai"], mutants: 6 },
  "langgraph-example": { tools: ["langgraph"], mutants: 6 },
  "osv-scanner-example": { tools: ["osv-scanner"], mutants: 12 },
  // Its worker is a script, which the lint runs only in a sandbox.
  "record-completeness": { tools: ["bubblewrap"] },
};

export const LOOPS_DIR = fileURLToPath(new URL("../loops", import.meta.url));
const names = readdirSync(LOOPS_DIR).filter((name) => !name.startsWith("."));

export const ON_NODE_ALONE = names.filter((name) => !NEEDS[name]);
export const WITH_TOOLS = names.flatMap((name) => (NEEDS[name] ? { name, ...NEEDS[name] } : []));

export const envFor = ({ tools, env }: Needs) => ({
  PATH: toolPath(...tools),
  NODE_PATH: tools.map((tool) => path.join(toolFolder(tool), "node_modules")).join(path.delimiter),
  ...env,
});
