// The tools that find, describe and check loop packages.
import * as z from "zod";
import { ask, type Bl } from "../bl.ts";
import { defineTool, READS } from "../tool.ts";

export const LOOP_DIR = "The loop's folder, or the name of an installed or catalog loop";

const Listed = z.object({
  name: z.string(),
  description: z.string(),
  roles: z.array(z.string()),
  gate_kind: z.string().nullable(),
  keyless: z.boolean().describe("Whether its own runner works without an API key"),
  rung: z.string().nullable(),
  inputs: z.array(z.string()),
});
const Found = Listed.extend({ path: z.string(), error: z.string().nullable() });
const Shown = z.looseObject({ name: z.string(), path: z.string(), approval_required: z.boolean() });
export const Checked = z.looseObject({
  passed: z.boolean(),
  loops: z.array(z.looseObject({ path: z.string(), passed: z.boolean(), problems: z.array(z.string()) })),
});

export const showLoop = (bl: Bl, loop: string) => ask(bl, { words: ["show"], operands: [loop] }, Shown);

export const listCatalog = (bl: Bl, flags: { role?: string; gate?: string; keyless?: boolean } = {}) =>
  ask(bl, { words: ["loops", "list"], flags }, z.array(Listed));

export const listLoops = (bl: Bl, dir?: string) => ask(bl, { words: ["list"], operands: [dir] }, z.array(Found));

const list = defineTool({
  name: "bl_list",
  title: "List the project's loops",
  description: "List the loop packages that are in the project or installed in it. bl_catalog lists the shipped ones.",
  annotations: READS,
  input: {},
  output: z.object({ loops: z.array(Found) }),
  run: async (_, { bl }) => ({ loops: await listLoops(bl) }),
});

const catalog = defineTool({
  name: "bl_catalog",
  title: "List the catalog",
  description: "List the loops that ship with bl. Each runs by its name. To find one for a task, use bl_search_loops.",
  annotations: READS,
  input: {
    role: z.string().optional().describe("Only loops for this role, such as finance"),
    gate_kind: z.string().optional().describe("Only loops with this kind of gate"),
    keyless: z.boolean().optional().describe("If true, only loops that run without an API key"),
  },
  output: z.object({ loops: z.array(Listed) }),
  run: async ({ role, gate_kind, keyless }, { bl }) => ({
    loops: await listCatalog(bl, { role, gate: gate_kind, keyless }),
  }),
});

const search = defineTool({
  name: "bl_search_loops",
  title: "Find a loop for a task",
  description: "Find catalog loops by the words of a task, the best match first.",
  annotations: READS,
  input: { task_description: z.string().trim().min(1).max(10_000), limit: z.int().min(1).max(100).default(8) },
  output: z.object({ loops: z.array(Listed) }),
  run: async ({ task_description, limit }, { bl }) => ({
    loops: await ask(
      bl,
      { words: ["loops", "search"], flags: { limit }, operands: [task_description] },
      Listed.array(),
    ),
  }),
});

const show = defineTool({
  name: "bl_show",
  title: "Describe a loop",
  description: "A loop's gate, worker, inputs, bounds and digest, and whether it needs a person's approval.",
  annotations: READS,
  input: { loop_dir: z.string().min(1).describe(LOOP_DIR) },
  output: Shown,
  run: ({ loop_dir }, { bl }) => showLoop(bl, loop_dir),
});

const lint = defineTool({
  name: "bl_lint",
  title: "Check loop packages",
  description: "Check the files of loop packages, and say what to fix. It runs no gate and no worker.",
  annotations: READS,
  input: { loop_dirs: z.array(z.string().min(1)).min(1).max(200).describe("Folders or names of loops") },
  output: Checked,
  run: ({ loop_dirs }, { bl }) => ask(bl, { words: ["lint"], operands: loop_dirs }, Checked),
});

export const LOOP_TOOLS = [list, catalog, search, show, lint];
