// The control run finds failures that the sandbox causes. The base is checked once more as the user's shell would
// check it, with writes still confined. Nothing that it prints is kept.
import path from "node:path";
import * as z from "zod";
import { behavesAlike, blamesVariable, lastingDifference, mentionsMissing } from "../../model/compare.ts";
import { steadyFailure } from "../../model/failure.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Plan, Settings } from "../../model/plan.ts";
import type { Verdict } from "../../model/verdict.ts";
import { likeliestIn } from "../../sandbox/hidden-paths.ts";
import { isFolder, isWithin, textOrNothing, tryLstat } from "../../system/disk.ts";
import { isModelKey } from "../../system/environment.ts";
import type { Project } from "../../system/project.ts";
import { sha256 } from "../../system/sha256.ts";
import { cachedResult } from "../check/cached-result.ts";
import type { Checking, ExtraAccess } from "../check/check.ts";
import { accessOf, flagsOf, type Grant, wordOf } from "./grants.ts";
import { fewestNeeded } from "./search.ts";

/** How long to search inside a folder, once sharing all of it is known to be enough. */
const NARROWING_MS = 60_000;
const MOST_READ_BYTES = 4_000_000;
const READ_ONLY = /read-only file system|EROFS/i;

type ControlSettings = Pick<Settings, "env" | "gate_network" | "share">;

/** Records that sandbox and shell agreed: a digest of their failure, and the number of skipped tests. */
const cachedAgreement = (project: Project, plan: Plan, settings: ControlSettings) =>
  cachedResult(
    project,
    {
      control: plan.gate.spec,
      at: [plan.repository?.root, plan.repository?.subfolder],
      settings: [settings.env, settings.gate_network, settings.share ?? [], plan.held_out],
    },
    z.object({ failure: z.string(), skipped: z.number() }),
  );

interface Control {
  checking: Checking;
  settings: ControlSettings;
  grants(): Grant[];
  /** Checks the base. */
  check(extraAccess: ExtraAccess): Promise<Verdict>;
  signal: AbortSignal;
}

/** Undefined if lap 0's verdict is valid. Otherwise, why the run cannot continue with these settings. */
export async function runControl(control: Control, sandboxed: Verdict): Promise<Judgement | undefined> {
  const { checking, signal } = control;
  const { project, plan, sandboxContext } = checking.workspace;
  const agreement = cachedAgreement(project, plan, control.settings);
  const failure = sha256(steadyFailure(sandboxed) ?? sandboxed.status);
  const agreed = agreement.read();
  // A test that has been added since may need what the others did not, and then it skips or fails. A pass ends the run.
  const skipped = sumOf(sandboxed, "skipped");
  const isAsBefore = agreed?.skipped === skipped && (agreed.failure === failure || !mentionsMissing(sandboxed));
  if (isAsBefore && sandboxed.status !== "pass") return undefined;

  // Not even the control is given a model's key, so it would fail too.
  const key = Object.keys(sandboxContext.env).find((name) => isModelKey(name) && blamesVariable(sandboxed, name));
  if (key) {
    const summary = `the gate fails without ${key}. It runs the worker's code, so it never gets a model provider's key. Leave those tests out, or give them a key under another name, with --env`;
    return { verdict: { status: "error", summary, output: sandboxed.output }, needs: {} };
  }

  const beganMs = performance.now();
  const { all, shell } = await checkLikeShell(control, sandboxed);
  // A gate that waits for something that is not there would take the whole time limit on every try.
  const timeoutMs = 3 * (performance.now() - beganMs) + 30_000;
  const check = (grants: Grant[]) => control.check({ ...accessOf(grants), timeoutMs });
  const isAlike = signal.aborted || behavesAlike(sandboxed, shell);
  const isFixed = isAlike ? undefined : lastingDifference([sandboxed, await check([])], shell);

  const isEnough = async (grants: Grant[]) => !signal.aborted && Boolean(isFixed?.(await check(grants)));
  async function search(): Promise<Grant[]> {
    const text = `${sandboxed.summary}\n${sandboxed.output}\n${readFiles(sandboxContext.checkout ?? "", checking.frozen)}`;
    const likelyAmong = (grants: Grant[]) => grants.filter((grant) => isMentioned(wordOf(grant), text));
    // With a flaky gate, the control run or any later try may have differed by chance.
    if (!(await isEnough(all))) return [];
    const found = await fewestNeeded(all, isEnough, likelyAmong(all));
    if (!(await isEnough(found))) return [];
    const needed: Grant[] = [];
    for (const [index, grant] of found.entries()) if (await helps(grant, found.toSpliced(index, 1))) needed.push(grant);
    return needed.length === found.length ? narrowed(needed, isEnough, likelyAmong) : needed;
  }
  /** A grant can also cause a failure that the user's shell does not have: a shared folder is read-only. */
  async function helps(grant: Grant, others: Grant[]): Promise<boolean> {
    if (grant.kind === "env" || grant.kind === "history") return true;
    if (isOnlyWorse(shell, others.length === 0 ? sandboxed : await check(others))) return false;
    if (grant.kind !== "share" || !isFolder(grant.path) || isWithin(sandboxContext.checkout ?? "", grant.path))
      return true;
    return !isFixed?.(await control.check({ ...accessOf(others), emptyReadOnly: [grant.path], timeoutMs }));
  }
  const needed = isFixed ? await search() : [];
  if (signal.aborted) return undefined;
  if (needed.length > 0) return refusal(needed, sandboxed, shell, sandboxContext);
  if (sandboxed.status !== "error") agreement.write({ failure, skipped });
  return undefined;
}

/** Whether `run` got no further than `other`, and failed where that did not. */
function isOnlyWorse(run: Verdict, other: Verdict): boolean {
  const saysReadOnly = ({ output = "" }: Verdict) => READ_ONLY.test(output);
  if (saysReadOnly(run) && !saysReadOnly(other)) return true;
  if (other.status !== "fail" || run.status === "pass" || ranIn(run) > ranIn(other)) return false;
  return sumOf(run, "failed") > sumOf(other, "failed") || (ranIn(run) === 0 && ranIn(other) > sumOf(other, "failed"));
}

/** The check with every grant, except the folders that the gate turns out to write to. */
async function checkLikeShell(control: Control, sandboxed: Verdict): Promise<{ all: Grant[]; shell: Verdict }> {
  const everything = control.grants();
  const shell = await control.check(accessOf(everything));
  const isWrittenTo = (grant: Grant) =>
    grant.kind === "share" && isFolder(grant.path) && shell.output?.includes(grant.path);
  const all = isOnlyWorse(shell, sandboxed) ? everything.filter((grant) => !isWrittenTo(grant)) : everything;
  return { all, shell: all.length === everything.length ? shell : await control.check(accessOf(all)) };
}

const sumOf = ({ counts = [] }: Verdict, key: "total" | "failed" | "skipped") =>
  counts.reduce((sum, count) => sum + count[key], 0);
const ranIn = (verdict: Verdict) => sumOf(verdict, "total") - sumOf(verdict, "skipped");

const isMentioned = (word: string | undefined, text: string) =>
  word === undefined || new RegExp(`(?<![\\w.-])${word.replace(/[^\w]/g, "\\$&")}(?![\\w-])`).test(text);

function readFiles(checkout: string, files: readonly string[]): string {
  let bytesLeft = MOST_READ_BYTES;
  function fits(file: string) {
    bytesLeft -= tryLstat(file)?.size ?? 0;
    return bytesLeft > 0;
  }
  return files
    .map((file) => path.join(checkout, file))
    .filter(fits)
    .map(textOrNothing)
    .join("\n");
}

/** Replaces each folder with the one entry in it that is enough, for as long as there is one. */
async function narrowed(
  grants: Grant[],
  isEnough: (grants: Grant[]) => Promise<boolean>,
  likelyAmong: (grants: Grant[]) => Grant[],
): Promise<Grant[]> {
  const untilMs = performance.now() + NARROWING_MS;
  const found = [...grants];
  for (let index = 0; index < found.length && performance.now() < untilMs; ) {
    const grant = found[index];
    const isOpenable = grant?.kind === "share" && isFolder(grant.path) && !isWithin("/dev", grant.path);
    const inner = isOpenable ? likeliestIn(grant.path).map((entry): Grant => ({ kind: "share", path: entry })) : [];
    const isEnoughWith = (some: Grant[]) =>
      performance.now() < untilMs ? isEnough(found.toSpliced(index, 1, ...some)) : Promise.resolve(false);
    const [only, ...more] = inner.length > 0 ? await fewestNeeded(inner, isEnoughWith, likelyAmong(inner)) : [];
    if (only && more.length === 0 && (await isEnoughWith([only]))) found[index] = only;
    else index += 1;
  }
  return found;
}

function refusal(
  needed: Grant[],
  sandboxed: Verdict,
  shell: Verdict,
  { checkout = "", subfolder }: Checking["workspace"]["sandboxContext"],
): Judgement {
  const { network, variables, share, history } = accessOf(needed);
  const flags = flagsOf(needed, checkout, path.join(checkout, subfolder));
  const counted = (verdict: Verdict) =>
    verdict.counts?.length
      ? `fails ${sumOf(verdict, "failed")} of ${ranIn(verdict)} tests`
      : { pass: "passes", fail: "fails", error: "cannot run" }[verdict.status];
  const [here, there] = [counted(sandboxed), counted(shell)];
  const how =
    here === there ? `it ${here} in both, for another reason` : `it ${here} there, and ${there} in your shell`;
  const fix = history
    ? `It needs git's history, which is left out because it holds a held-out file. Keep held-out files out of git${flags && `, and add ${flags}`}`
    : `Add ${flags}`;
  return {
    verdict: {
      status: "error",
      summary: `the gate behaves differently in the sandbox: ${how}. ${fix}`,
      output: sandboxed.output,
    },
    needs: history ? {} : { gate_network: network || undefined, env: variables, share },
  };
}
