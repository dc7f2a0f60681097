import { serveLaunch } from "@bounded-loops/mcp/launch";
import { findLoop } from "../catalog.ts";
import { launch } from "../launch.ts";
import { engineFor } from "../plugins.ts";
import { runGraph } from "./graph/run.ts";
import { compileFrom, findManifest, lookupFor } from "./graph/source.ts";

export async function mcpLaunch(): Promise<void> {
  await serveLaunch({
    openEngine: () => engineFor({}),
    findLoop,
    findManifest,
    lookup: (project) => lookupFor(project, {}),
    compile: compileFrom,
    runPrepared: (prepared, onEvent) => launch("run", prepared, { yes: true }, { onEvent }),
    driveGraph: (start, onEvent) => runGraph("graph run", start, { onEvent }),
  });
}
