// The two graphs that need no manifest from the user: the sandbox probe and the demonstration.
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { isolationOf } from "@bounded-loops/core/internal/prepare";
import { summarizeGraph } from "@bounded-loops/core/internal/runs";
import { chooseSandbox } from "@bounded-loops/core/internal/sandbox";
import { prepareGraph, readManifest, startGraph, withProbe } from "@bounded-loops/graph";
import { SHIPPED_DIR } from "../../catalog/shipped.ts";
import type { ExitCode } from "../../exit.ts";
import { interruption } from "../../interruption.ts";
import type { CommonOptions } from "../../locate.ts";
import { engineFor } from "../../plugins.ts";
import type { RunFlags } from "../../run-flags.ts";
import { logStream, printJson, printTo } from "../../terminal/print.ts";
import { EXIT_OF, resultLine } from "../../terminal/result.ts";
import { runGraph } from "./run.ts";
import { compileFrom } from "./source.ts";

/** `bl graph run` with no graph. No flag that could open the network reaches the probe. */
export async function probe(flags: RunFlags & { execute?: boolean; out?: string }): Promise<ExitCode> {
  if (!flags.execute)
    throw new Refusal("name a graph (bl graph list shows some), or add --execute alone to test this machine's sandbox");
  // Its one command is ours, and is there to show what a missing sandbox lets through.
  const base = { ...(await engineFor(flags)), mayGoUnsandboxed: async () => true };
  const { isolation, runId, out } = flags;
  const sandbox = chooseSandbox(isolationOf(base, isolation), base.project.cacheDir, base.env);
  printTo(
    logStream(flags),
    "No graph was named, so this tests the sandbox: a tool tries a listener and a file that were made for it.",
    sandbox.name === "none" ? `It runs with no sandbox: ${sandbox.why}` : `It runs under ${sandbox.name}.`,
  );
  return withProbe(base, sandbox.name !== "none", async (engine, manifest) => {
    const prepared = await prepareGraph(compileFrom(engine, manifest, { isolation }), { isolation, runId, out });
    // Its targets end with this command, so there is nothing to resume.
    const run = await startGraph(prepared, { signal: interruption() });
    const summary = { ...summarizeGraph(run), next_commands: [] };
    const passed = summary.nodes.flatMap(({ gate_passed, gate_reason }) => (gate_passed && gate_reason) || []);
    printTo(logStream(flags), ...passed.map((reason) => `probe: ${reason}`), resultLine(summary));
    if (flags.json) printJson({ subcommand: "graph run", ...summary, execution: true });
    return EXIT_OF[summary.status];
  });
}

/** An ordinary run, of a graph that starts no worker and no gate program, and so needs no key and no sandbox. */
export async function demo(flags: CommonOptions & { out?: string }): Promise<ExitCode> {
  const engine = await engineFor(flags);
  const manifest = readManifest(path.join(SHIPPED_DIR, "demo"), engine.env);
  const request = { isolation: "none", out: flags.out, demonstration: true } as const;
  const prepared = await prepareGraph(compileFrom(engine, manifest, request), request);
  printTo(logStream(flags), `A demonstration, with no agent and no sandbox. ${manifest.description}`);
  return runGraph("graph demo", (options) => startGraph(prepared, options), flags);
}
