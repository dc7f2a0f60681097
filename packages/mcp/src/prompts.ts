import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { LOOP_DIR } from "./tools/loops.ts";

const steps = (goal: string, ...lines: string[]) => ({
  messages: [
    {
      role: "user" as const,
      content: { type: "text" as const, text: [goal, "", ...lines.map((line, at) => `${at + 1}. ${line}`)].join("\n") },
    },
  ],
});

const quoted = (text: string) => JSON.stringify(text);
const OneLoop = z.object({ loop_dir: z.string().describe(LOOP_DIR) });

export function registerPrompts(server: McpServer): void {
  server.registerPrompt(
    "run_loop",
    { title: "Run a loop", description: "Preview a loop, run it and report its receipt", argsSchema: OneLoop },
    ({ loop_dir }) =>
      steps(
        `Run the loop ${quoted(loop_dir)}.`,
        "Call bl_run without confirm. Tell me the worker, the gate, the limits and every line of widens.",
        "When I agree, call it again with the same arguments, confirm true and the confirm_token.",
        "While the status is RUNNING, call bl_status with wait_s.",
        "Show me the receipt, and what bl_diff reports. Call the work done only if the status is DONE.",
      ),
  );

  server.registerPrompt(
    "write_loop",
    {
      title: "Write a loop",
      description: "Make a loop package whose gate can tell good work from bad",
      argsSchema: z.object({
        loop_name: z.string().describe("The new loop's name"),
        gate_kind: z.string().optional().describe("The kind of gate (default: pytest); bl_gates lists them"),
      }),
    },
    ({ loop_name, gate_kind }) =>
      steps(
        `Write a loop package named ${quoted(loop_name)}, with a gate of the kind ${quoted(gate_kind || "pytest")}.`,
        "Ask me what must be true when the work is done, and which files may change.",
        "Start from a template (bl new --list, then bl new TEMPLATE FOLDER), or from a loop that bl_search_loops finds.",
        "Put the gate in loop.yaml, the limits in bounds.yaml and the task in PROMPT.md. List ground truth under forbid.",
        "Put files that fail in seed/, an honest fix in fix/ and a plausible but wrong attempt in wreck/.",
        "Call bl_lint and then bl_audit_loops, and fix the loop until both pass. Never weaken the gate to get there.",
      ),
  );

  server.registerPrompt(
    "audit_loop",
    { title: "Audit a loop", description: "Find out whether a loop's gate can be fooled", argsSchema: OneLoop },
    ({ loop_dir }) =>
      steps(
        `Audit the loop ${quoted(loop_dir)}, and change nothing.`,
        "Call bl_show, and read the gate and the task.",
        "Call bl_audit_loops with this loop in dirs.",
        "Tell me what the task asks for that the gate does not check, and what the gate relies on that a worker may edit.",
        "Give a fix for each finding, the false accepts first.",
      ),
  );
}
