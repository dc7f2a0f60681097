// Records the start or the resume of a prepared run, and drives it.
import { drive } from "../engine/driver.ts";
import type { RunOptions } from "../engine/supervise.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { Run } from "../ledger/read.ts";
import { FORMAT } from "../model/events.ts";
import type { RecordedJudgement } from "../model/state.ts";
import { storePlan } from "../prepare/draft.ts";
import { showCommand } from "../system/command-line.ts";
import { removeAll } from "../system/disk.ts";
import { cleaner } from "../system/redact.ts";
import { Refusal } from "../system/refusal.ts";
import { BaseWriter } from "../workspace/base-writer.ts";
import { createRun } from "./create.ts";
import type { PreparedResume, PreparedRun, PreparedStart } from "./prepare.ts";
import { reopen } from "./reopen.ts";

/** A run that stopped before any spend, because it needs a flag. `needs` is the access that the flag would give. */
export type NeedsFlag = Refusal & { needs: NonNullable<RecordedJudgement["needs"]> };

export const isNeedsFlag = (error: unknown): error is NeedsFlag => error instanceof Refusal && "needs" in error;

export const startRun = (prepared: PreparedRun, options: RunOptions = {}): Promise<Run> =>
  "run" in prepared ? resume(prepared, options) : start(prepared, options);

async function start({ engine, settings, sandbox, id, dir, draft }: PreparedStart, options: RunOptions): Promise<Run> {
  const { begun: context, lock } = createRun(engine.project, dir, () => {
    const { plan, base, store } = storePlan(engine, draft, new BaseWriter(dir, draft.job.source));
    const ledger = new Ledger(dir, undefined, options.onEvent);
    ledger.append({ type: "run.started", format: FORMAT, run_id: id, plan, terms: settings });
    return { engine, ledger, sandbox, base, store };
  });
  const run = await drive(context, options).finally(() => {
    context.ledger.close();
    lock.release();
  });
  // A record of what a reviewer spent is never thrown away.
  const { ending, turns, baseline } = run.state;
  if (
    turns.length > 0 ||
    options.isUnwatched?.() ||
    (ending?.cause !== "already_passing" && ending?.cause !== "needs_flag")
  )
    return run;
  removeAll(dir);
  if (ending.cause === "needs_flag") throw Object.assign(new Refusal(ending.reason), { needs: baseline?.needs ?? {} });
  throw new Refusal(
    `${ending.reason}. Add a test that fails until it is, or have the worker write one: ${showCommand(["bl", "do", run.state.plan.title ?? "TASK"])}`,
  );
}

function resume(
  { engine, settings, sandbox, run, base, answer, lastPass }: PreparedResume,
  options: RunOptions,
): Promise<Run> {
  const clean = cleaner(engine.env);
  return reopen(run, Ledger, { engine, onEvent: options.onEvent }, async (ledger, tornBytes) => {
    ledger.append({
      type: "run.resumed",
      terms: settings,
      answer,
      last_pass: lastPass,
      torn_bytes: tornBytes || undefined,
    });
    // A stop that was left for the last session is not meant for this one.
    ledger.collect(
      (message) => message.type !== "stop.requested" && ledger.append({ ...message, text: clean(message.text) }),
    );
    return drive({ engine, ledger, sandbox, base }, options);
  });
}
