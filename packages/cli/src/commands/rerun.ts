import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { type Check, readAnyRun, type Verification } from "@bounded-loops/core/internal/ledger";
import { passedLoopsOf, rerunGate } from "@bounded-loops/core/internal/runs";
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
  const again = (from: Parameters<typeof rerunGate>[1]) =>
    rerunGate(engine, from, options.env ?? [], async (preview) => {
      await consent(`About to run the gate of ${preview.name} again`, preview, options);
      return interruption();
    });
  if (!runDir) return again({ exported: target });

  const checks: Check[] = [];
  for (const { node, run } of passedLoopsOf(readAnyRun(runDir))) {
    const named = (check: Check) => (node ? { ...check, detail: `${node}: ${check.detail}` } : check);
    checks.push(...(await again({ run })).map(named));
  }
  if (checks.length > 0) return checks;
  throw new Refusal("no gate passed in this run, so there is none to run again");
}
