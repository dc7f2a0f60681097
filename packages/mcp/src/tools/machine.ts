// The tools that say what this installation can do.
import * as z from "zod";
import { ask } from "../bl.ts";
import { defineTool, READS } from "../tool.ts";

const Gates = z.object({
  gates: z.array(z.looseObject({ kind: z.string(), available: z.boolean(), description: z.string() })),
});

const Capabilities = z.looseObject({
  version: z.string(),
  evidence_contracts: z.array(z.object({ id: z.string(), tool: z.string(), operation: z.string() })),
});

const gates = defineTool({
  name: "bl_gates",
  title: "List the kinds of gate",
  description: "List the kinds of gate that a loop can name, whether each is ready here, and how to install it if not.",
  annotations: READS,
  input: {},
  output: Gates,
  run: (_, { bl }) => ask(bl, { words: ["gates"] }, Gates),
});

const capabilities = defineTool({
  name: "bl_capabilities",
  title: "What bl can do here",
  description: "The runners, gates, sandbox, default bounds, graph vocabulary and evidence contracts of this bl.",
  annotations: READS,
  input: {},
  output: Capabilities,
  run: (_, { bl }) => ask(bl, { words: ["capabilities"] }, Capabilities),
});

export const MACHINE_TOOLS = [gates, capabilities];
