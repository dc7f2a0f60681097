// The one tool that runs a loop's commands with no preview, and so only where they can reach nothing.
import { existsSync } from "node:fs";
import path from "node:path";
import { readLoopPackage } from "@bounded-loops/core/internal/prepare";
import * as z from "zod";
import { ask, type Bl } from "../bl.ts";
import { Failure, failureOf } from "../failure.ts";
import { defineTool, READS } from "../tool.ts";
import { Checked, listLoops, showLoop } from "./loops.ts";

export const AUDIT_TOOL = defineTool({
  name: "bl_audit_loops",
  title: "Test the gates of loops",
  description:
    "Check loops against the catalog's standard: the seed fails, the fix passes, and hollow or untrue work fails. " +
    "It runs their gates on copies, in the sandbox and with no network, which takes seconds for each loop.",
  annotations: { ...READS, readOnlyHint: false },
  input: {
    dirs: z.array(z.string().min(1)).max(200).default([]).describe("Loops, or folders of them (default: bl_list's)"),
  },
  output: Checked,
  async run({ dirs }, { bl, progress }) {
    const operands: string[] = [];
    const refused: z.infer<typeof Checked>["loops"] = [];
    for (const loop of await loopsAt(bl, dirs)) {
      const problems = await problemsWith(bl, loop);
      if (problems.length === 0) operands.push(loop);
      else refused.push({ path: loop, passed: false, problems, judged: false });
    }
    if (operands.length === 0) return { passed: false, loops: refused };

    // Only the person's own setting can let it run outside a sandbox.
    const isolation = bl.env.BOUNDED_LOOPS_ISOLATION?.toLowerCase() === "none" ? "none" : "required";
    const command = { words: ["audit-loops"], flags: { isolation }, operands, onLine: progress };
    const audited = await ask(bl, command, Checked);
    return { ...audited, passed: audited.passed && refused.length === 0, loops: [...refused, ...audited.loops] };
  },
});

async function loopsAt(bl: Bl, dirs: string[]): Promise<string[]> {
  const inside = async (dir?: string) => (await listLoops(bl, dir)).map((loop) => loop.path);
  const loops = dirs.length === 0 ? await inside() : [];
  for (const dir of dirs) {
    const found = existsSync(path.resolve(bl.cwd, dir)) ? await inside(dir) : [];
    loops.push(...(found.length > 0 ? found : [dir]));
  }
  if (loops.length === 0) throw new Failure("Refused", "the project has no loop packages. Name some in dirs.");
  return loops;
}

async function problemsWith(bl: Bl, loop: string): Promise<string[]> {
  try {
    if (!readLoopPackage((await showLoop(bl, loop)).path).loop.setup) return [];
    return [`its setup command would run with the network, unseen. Ask the person to type: bl audit-loops ${loop}`];
  } catch (error) {
    const { type, message } = failureOf(error);
    if (type !== "Refused") throw error;
    return message.split("\n");
  }
}
