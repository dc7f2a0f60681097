import path from "node:path";
import { prepareGraph, readManifest, startGraph } from "@bounded-loops/graph";
import { SHIPPED_DIR } from "../../catalog/shipped.ts";
import type { ExitCode } from "../../exit.ts";
import type { CommonOptions } from "../../locate.ts";
import { engineFor } from "../../plugins.ts";
import { logStream, printTo } from "../../terminal/print.ts";
import { runGraph } from "./run.ts";
import { compileFrom } from "./source.ts";

/** An ordinary run, of a graph that starts no worker and no gate program, and so needs no key and no sandbox. */
export async function demo(flags: CommonOptions & { out?: string }): Promise<ExitCode> {
  const engine = await engineFor(flags);
  const manifest = readManifest(path.join(SHIPPED_DIR, "demo"), engine.env);
  const request = { isolation: "none", out: flags.out, demonstration: true } as const;
  const prepared = await prepareGraph(compileFrom(engine, manifest, request), request);
  printTo(logStream(flags), `A demonstration, with no agent and no sandbox. ${manifest.description}`);
  return runGraph("graph demo", (options) => startGraph(prepared, options), flags);
}
