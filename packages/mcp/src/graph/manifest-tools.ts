// The tools that only read a manifest.
import * as z from "zod";
import { ask, type BlCommand } from "../bl.ts";
import { Failure } from "../failure.ts";
import { GRAPH_INPUTS, GRAPH_SETTINGS, MANIFEST } from "../launch/protocol.ts";
import { READS } from "../tool.ts";
import { graphTool } from "./graph-tool.ts";

type Named = z.infer<z.ZodObject<typeof MANIFEST>>;

const SHORT_FORM = `A manifest maps ids to nodes:
nodes:
  fix: { until: npm test, task: Fix the parser }   # a loop on the repository; "loop: NAME" is a loop package
  build: { run: npm run build, needs: fix }         # a command
  sign-off: { kind: approval, needs: build }        # waits for the person
  release: { kind: publish, run: ./release.sh, needs: sign-off }   # fires at most once
bl schema graph prints every key, as does the resource bounded-loops://schema/graph.`;

export function refuseUnlessOne({ manifest_yaml, graph }: Named): void {
  if ((manifest_yaml === undefined) === (graph === undefined))
    throw new Failure("Refused", "give either a manifest's text in manifest_yaml, or its path or name in graph");
}

function reading(word: string, named: Named): BlCommand {
  refuseUnlessOne(named);
  return { words: ["graph", word], operands: [named.graph ?? "-"], input: named.manifest_yaml };
}

const Linted = z.looseObject({ digest: z.string(), node_ids: z.array(z.string()), warnings: z.array(z.string()) });

const lint = graphTool({
  name: "graph_lint",
  title: "Check a graph's manifest",
  description: `Check a manifest. A refusal has the code, the place and the fix. ${SHORT_FORM}`,
  annotations: READS,
  input: MANIFEST,
  output: Linted.extend({ ok: z.boolean() }),
  run: async (named, { bl }) => ({ ok: true, ...(await ask(bl, reading("lint", named), Linted)) }),
});

const Planned = z.looseObject({
  plan_id: z.string(),
  levels: z.array(z.array(z.string())).describe("The nodes that can run side by side, step by step"),
  nodes: z.array(z.looseObject({ node_id: z.string(), kind: z.string() })),
  execution_bound: z.looseObject({ total_attempt_slots: z.int(), laps: z.int() }).describe("The worst case"),
  mermaid: z.string().optional(),
});

const plan = graphTool({
  name: "graph_plan",
  title: "Plan a graph",
  description: "The order of a graph's nodes, its effects, and the most that it can use. It runs nothing.",
  annotations: READS,
  input: {
    ...MANIFEST,
    inputs: GRAPH_INPUTS,
    max_tokens: GRAPH_SETTINGS.max_tokens,
    max_cost_usd: GRAPH_SETTINGS.max_cost_usd,
    mermaid: z.boolean().optional().describe("Also draw it as a Mermaid flowchart"),
  },
  output: Planned.extend({ ok: z.boolean() }),
  async run({ inputs = {}, max_tokens, max_cost_usd, mermaid, ...named }, { bl }) {
    const input = Object.entries(inputs).map(([port, file]) => `${port}=${file}`);
    const flags = { input, mermaid, "max-tokens": max_tokens, "max-cost-usd": max_cost_usd };
    return { ok: true, ...(await ask(bl, { ...reading("plan", named), flags }, Planned)) };
  },
});

export const MANIFEST_TOOLS = [lint, plan];
