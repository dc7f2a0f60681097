// The tools that look at runs, and those that steer and stop them.
import * as z from "zod";
import { ask } from "../bl.ts";
import { RunId } from "../launch/protocol.ts";
import { RunStatus, waitArgument, waitForStatus, withNextStep } from "../status.ts";
import { defineTool, READS } from "../tool.ts";
import { showLoop } from "./loops.ts";

const PATCH_CHARS = 60_000;
const run_id = RunId.optional().describe("The run (default: the latest)");

const Listing = z.object({ runs: z.array(RunStatus.pick({ run_id: true, status: true }).loose()), total: z.int() });

const runs = defineTool({
  name: "bl_runs",
  title: "List runs",
  description: "List the project's runs, the latest first.",
  annotations: READS,
  input: {
    loop_dir: z.string().optional().describe("Only the runs of this loop: its folder or its name"),
    limit: z.int().min(1).max(1000).default(20),
  },
  output: Listing,
  async run({ loop_dir, limit }, { bl }) {
    const loop = loop_dir === undefined ? undefined : await showLoop(bl, loop_dir);
    return ask(bl, { words: ["runs"], flags: { limit }, operands: [loop?.path] }, Listing);
  },
});

const status = defineTool({
  name: "bl_status",
  title: "A run's status",
  description: "A run's status and, once it has ended, its receipt. With wait_s, it first waits for the end.",
  annotations: READS,
  input: { run_id, wait_s: waitArgument(0) },
  output: RunStatus,
  run: ({ run_id, wait_s }, call) => waitForStatus(call, run_id, wait_s),
});

const Diff = z.object({
  run_id: z.string(),
  status: z.string(),
  files: z.array(z.object({ path: z.string(), change: z.string() })),
  patch: z.string(),
});

const diff = defineTool({
  name: "bl_diff",
  title: "What a run changed",
  description: "The patch from a run's base to its result. It changes nothing: the person takes it with bl apply.",
  annotations: READS,
  input: {
    run_id,
    node_id: z.string().optional().describe("In a list or a graph: only that node's work, such as item-2"),
    stat: z.boolean().optional().describe("Only count the changed lines of each file"),
    dropped: z.boolean().optional().describe("Show the edits that were dropped, instead"),
    offset: z.int().min(0).default(0).describe("Where in a long patch to start: the last answer's next_offset"),
  },
  output: Diff.extend({ next_offset: z.int().optional().describe("Present if the patch goes on") }),
  async run({ run_id, node_id: node, stat, dropped, offset }, { bl }) {
    const { patch, ...rest } = await ask(
      bl,
      { words: ["diff"], flags: { node, stat, dropped }, operands: [run_id] },
      Diff,
    );
    const part = patch.slice(offset, offset + PATCH_CHARS);
    // Half of a character is not valid text, so it waits for the next part.
    const whole = part.replace(/[\ud800-\udbff]$/, "");
    const end = offset + whole.length;
    return { ...rest, patch: whole, next_offset: end < patch.length ? end : undefined };
  },
});

const Verification = z.looseObject({
  verified: z.boolean().describe("Whether the record is whole and signed. It may be the record of a failure"),
  checks: z.array(z.looseObject({ check: z.string(), passed: z.boolean(), status: z.string(), detail: z.string() })),
});

const verify = defineTool({
  name: "bl_verify",
  title: "Verify a run's record",
  description: "Check a run's hash chain and signed receipt. It runs nothing.",
  annotations: READS,
  input: { run_id, expect_head: z.string().optional().describe("The ledger_head that was kept when the run ended") },
  output: Verification,
  run: ({ run_id, expect_head }, { bl }) =>
    ask(bl, { words: ["verify"], flags: { "expect-head": expect_head }, operands: [run_id] }, Verification),
});

const stop = defineTool({
  name: "bl_stop",
  title: "Stop a run",
  description: "Stop a run and wait until it has ended. Its edits are kept, and it can be resumed.",
  annotations: { ...READS, readOnlyHint: false },
  input: { run_id: RunId.describe("The run") },
  output: RunStatus,
  run: async ({ run_id }, { bl }) =>
    withNextStep(bl, await ask(bl, { words: ["stop"], operands: [run_id] }, RunStatus)),
});

const Steered = z.object({ run_id: z.string() });

const steer = defineTool({
  name: "bl_steer",
  title: "Give a running worker a hint",
  description:
    "Add guidance to the prompts of a run that is RUNNING, from its next lap on. It changes no bound, gate or protection.",
  annotations: { ...READS, readOnlyHint: false, idempotentHint: false },
  input: { run_id: RunId.describe("The run"), text: z.string().describe("What the worker should know") },
  output: Steered,
  run: ({ run_id, text }, { bl }) => ask(bl, { words: ["steer"], operands: [text, run_id] }, Steered),
});

export const RUN_TOOLS = [runs, status, diff, verify, steer, stop];
