import path from "node:path";
import { type Check, readAnyRun, type Verification } from "@bounded-loops/core/internal/ledger";
import { rerunGates } from "@bounded-loops/core/internal/runs";
import { projectRootOf } from "@bounded-loops/core/internal/system";
import { withGraphKinds } from "@bounded-loops/graph";
import { interruption } from "../interruption.ts";
import { engineFor } from "../plugins.ts";
import { consent } from "../terminal/preview.ts";
import type { VerifyOptions } from "./verify.ts";

/** `bl verify --rerun`: shows the recorded gate and, if the person agrees, runs it on the recorded result. */
export async function rerun(target: string, { ledger_path }: Verification, options: VerifyOptions): Promise<Check[]> {
  const runDir = ledger_path ? path.resolve(path.dirname(ledger_path)) : undefined;
  const engine = withGraphKinds(await engineFor({ workspace: options.workspace ?? (runDir && projectRootOf(runDir)) }));
  return rerunGates(engine, runDir ? { run: readAnyRun(runDir) } : { exported: target }, {
    env: options.env ?? [],
    confirm: (preview) => consent(`About to run the gate of ${preview.name} again`, preview, options),
    signal: interruption(),
  });
}
