// A run that is ready to go, once the user has seen its preview. Preparing one writes and spends nothing.
import { restoreJudgement } from "../engine/judge/record-judgement.ts";
import { isLocked } from "../ledger/lock.ts";
import { type Run, refuseIfBroken } from "../ledger/read.ts";
import type { FileTree } from "../model/file-tree.ts";
import { lackingIn } from "../model/lap-needs.ts";
import type { Settings } from "../model/plan.ts";
import { earlierPass } from "../model/state.ts";
import { describeLacking } from "../model/text/higher-bound.ts";
import { describeUse } from "../model/text/use.ts";
import { type Engine, withPlugins } from "../prepare/config/engine.ts";
import type { PlanDraft } from "../prepare/draft.ts";
import type { Job, SettingsRequest } from "../prepare/job/job.ts";
import { unmatchedAmong } from "../prepare/known-failures.ts";
import { resolveJob } from "../prepare/new-loop.ts";
import type { Preview } from "../prepare/preview.ts";
import { resolveResume } from "../prepare/resumed-loop.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { someOf } from "../system/format.ts";
import { cleaner } from "../system/redact.ts";
import { Refusal } from "../system/refusal.ts";
import { storeOf } from "../workspace/git/store.ts";
import { checkGuidance } from "./control.ts";
import { newRunLocation } from "./create.ts";
import { runningNow } from "./reopen.ts";

interface Prepared {
  engine: Engine;
  preview: Preview;
  settings: Settings;
  sandbox: Sandbox;
}

export interface PreparedStart extends Prepared {
  id: string;
  dir: string;
  draft: PlanDraft;
}

export interface PreparedResume extends Prepared {
  run: Run;
  base: FileTree;
  answer: string | undefined;
  lastPass?: boolean;
}

export type PreparedRun = PreparedStart | PreparedResume;

export async function prepareRun(
  given: Engine,
  job: Job,
  request: SettingsRequest & { runId?: string; redact?: boolean },
): Promise<PreparedStart> {
  const engine = await withPlugins(given, job.plugins);
  const { id, dir } = newRunLocation(engine.project, request.runId);
  const { draft, settings, sandbox, preview } = await resolveJob(engine, job, request);
  const { id: earlier, missing = [] } = job.earlier ?? {};
  const from =
    earlier && `${earlier}${missing.length > 0 ? `, WITHOUT the unfinished work of ${someOf(missing)}` : ""}`;
  return { engine, preview: { ...preview, from }, settings, sandbox, id, dir, draft };
}

/** What the run has spent stays spent. A bound rises only if the request raises it. */
export async function prepareResume(
  given: Engine,
  run: Run,
  request: SettingsRequest & { answer?: string; setup?: string; allow?: readonly string[]; lastPass?: boolean },
): Promise<PreparedResume> {
  const { dir, state } = refuseIfBroken(run);
  if (isLocked(dir)) throw runningNow(state.id);
  const { lastPass } = request;
  if (lastPass && !earlierPass(state)) throw new Refusal(`run ${state.id} has no earlier pass to go back to`);
  const engine = await withPlugins(given, state.plan.plugins);
  const answer = request.answer === undefined ? undefined : cleaner(engine.env)(checkGuidance(request.answer));
  const { settings, sandbox, preview, base } = await resolveResume(engine, storeOf(run), state, request);
  const { failing = [] } = state.baseline ? restoreJudgement(dir, state.baseline) : {};
  const hasLapZero = state.baseline && state.baseline.verdict.status !== "error";
  const unmatched = hasLapZero && unmatchedAmong(failing, settings.known_failures);
  if (unmatched) throw new Refusal(unmatched);
  return { engine, preview: { ...preview, used: describeUse(state) }, settings, sandbox, run, base, answer, lastPass };
}

/** Refuses a resume that would end again at once, with all that it lacks. */
export function refuseIdleResume({ run: { state }, settings, answer, lastPass }: PreparedResume): void {
  const lacking = !lastPass && lackingIn(state, { settings, answer, wallMs: Date.now() });
  if (lacking) throw new Refusal(`run ${state.id} ${describeLacking(lacking)}`);
}
