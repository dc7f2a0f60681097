import { drive } from "../engine/driver.ts";
import { endRun } from "../engine/end-run.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { Run } from "../ledger/read.ts";
import { nextStep } from "../model/lap-rule.ts";
import type { RunState } from "../model/state.ts";
import { type Engine, withPlugins } from "../prepare/config/engine.ts";
import { chooseSandbox } from "../sandbox/sandbox.ts";
import type { Project } from "../system/project.ts";
import { cleaner } from "../system/redact.ts";
import { Refusal } from "../system/refusal.ts";
import { checkGuidance } from "./control.ts";
import { reopen } from "./reopen.ts";

export interface Decider {
  project: Project;
  /** The name that decisions are recorded under. */
  identity: string;
  /** Called only if there is a source of truth to read, so that no config or plugin can block any other decision. */
  openEngine(): Promise<Engine>;
}

export function requireAwaitingApproval({ state: { id, ending } }: Run): void {
  if (ending?.cause === "approval") return;
  throw new Refusal(
    `run ${id} is not waiting for approval${ending ? `: it is ${ending.status}, ${ending.reason}` : ""}`,
  );
}

/** A decision's reason as the ledger holds it. */
export const recordedReason = (given: string | undefined): string | undefined =>
  given === undefined ? undefined : cleaner(process.env)(checkGuidance(given));

/** Records a person's decision on a pass that waits for one. It binds to the tree that passed. */
export async function decideRun(
  decider: Decider,
  run: Run,
  decision: "approved" | "rejected",
  given?: string,
): Promise<Run> {
  const reason = recordedReason(given);
  const { id, tree, settings, plan } = run.state;
  requireAwaitingApproval(run);
  const mustRead = decision === "approved" && plan.contract?.source_of_truth.length;
  const context = mustRead ? await contextForReading(await decider.openEngine(), run.state) : undefined;
  return reopen(run, Ledger, {}, async (ledger) => {
    ledger.append({ type: "run.resumed", terms: settings });
    ledger.append({ type: "approval.decided", tree, decision, by: decider.identity, reason });
    if (context) return drive({ ...context, ledger }, {});
    const step = nextStep(ledger.state, ledger.now());
    if (step.do !== "end") throw new Error(`run ${id} was waiting for approval without a pass`);
    endRun(decider.project, ledger, step.ending);
    return ledger.run;
  });
}

async function contextForReading(engine: Engine, { plan, settings }: RunState) {
  const isolation = settings.sandbox === "none" ? "none" : "required";
  const sandbox = chooseSandbox(isolation, engine.project.cacheDir, engine.env);
  return { engine: await withPlugins(engine, plan.plugins), sandbox };
}
