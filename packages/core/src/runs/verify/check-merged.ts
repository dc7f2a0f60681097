// Runs the gates of accepted work on a tree that holds other edits too.
import { existsSync } from "node:fs";
import { type Trial, withTrial } from "../../engine/trial/trial.ts";
import { gateDigest } from "../../ledger/receipt/statement.ts";
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import { isAmong, type NamedTest } from "../../model/outcomes.ts";
import type { Plan } from "../../model/plan.ts";
import { holdingTo, namesInProof } from "../../model/proof.ts";
import type { Verdict } from "../../model/verdict.ts";
import { type Engine, withPlugins } from "../../prepare/config/engine.ts";
import { rebasePlan } from "../../prepare/draft.ts";
import type { Preview } from "../../prepare/preview.ts";
import { isolationOf, requireSandbox } from "../../prepare/require-sandbox.ts";
import { chooseSandbox } from "../../sandbox/sandbox.ts";
import type { Store } from "../../workspace/git/store.ts";
import { type RecordedLoop, readSafely } from "./recorded.ts";

export interface MergedTree {
  store: Store;
  /** The files without the work, and with it. */
  base: FileTree;
  tree: FileTree;
  /** What has changed about the checkout since the plans were made. */
  checkout?: Pick<Plan, "lent" | "quarantined" | "excludes">;
}

export interface CheckRequest {
  /** Variables to forward to the gate. */
  env: readonly string[];
  signal: AbortSignal;
  /** Whether the user agreed to these gates before. If so, their variables and isolation hold again. */
  isAgreed: boolean;
  /** Is shown each gate before it runs, and throws to refuse. */
  onGate(preview: Preview): Promise<void>;
}

export interface MergedCheck {
  gate: string;
  verdict: Verdict;
  /** Set if every test that fails does so without the work too, and none is one that the work made pass. */
  failsWithout?: boolean;
}

/** A check for each distinct gate, up to the first that does not pass. */
export async function checkMerged(
  engine: Engine,
  merged: MergedTree,
  loops: readonly RecordedLoop[],
  request: CheckRequest,
): Promise<MergedCheck[]> {
  // The tasks of a list share one gate.
  const byGate = new Map<string, [RecordedLoop, ...RecordedLoop[]]>();
  for (const loop of loops.filter(({ recheck }) => recheck)) {
    const { build, known_failures } = loop.settings;
    const key = JSON.stringify([gateDigest(forMerged(loop.plan)), build, known_failures]);
    byGate.set(key, [loop, ...(byGate.get(key) ?? [])]);
  }
  const checks: MergedCheck[] = [];
  for (const alike of byGate.values()) {
    checks.push(await checkGate(engine, merged, alike, request));
    if (checks.at(-1)?.verdict.status !== "pass") break;
  }
  return checks;
}

/** No worker is here, so nothing is held out or out of scope. */
const forMerged = (plan: Plan): Plan => ({
  ...plan,
  held_out: [],
  task_kind: plan.task_kind && "change",
  old_failures: undefined,
  protection: { ...plan.protection, scope: [] },
});

async function checkGate(
  base: Engine,
  merged: MergedTree,
  loops: [RecordedLoop, ...RecordedLoop[]],
  { env, signal, isAgreed, onGate }: CheckRequest,
): Promise<MergedCheck> {
  const [{ plan: recorded, settings: own }] = loops;
  const { store } = merged;
  if (recorded.package) readSafely(store, recorded.package.tree);
  const engine = await withPlugins(base, recorded.plugins);
  const plan = await rebasePlan(engine, store, { ...forMerged(recorded), ...merged.checkout }, merged.base);
  const isolation = isolationOf(engine, isAgreed && own.isolation !== "auto" ? own.isolation : undefined);
  const sandbox = chooseSandbox(isolation, engine.project.cacheDir, engine.env);
  await requireSandbox(engine, isolation, sandbox);
  const settings = {
    ...own,
    env: [...((isAgreed && own.env) || []), ...env],
    share: own.share?.filter((each) => existsSync(each)),
    // The user may have fixed one since.
    known_failures: own.known_failures?.map((each) => ({ ...each, required: false })),
  };
  return withTrial(engine, { plan, store, settings, sandbox, signal, review: false }, async (trial) => {
    await onGate(trial.preview());
    return { gate: plan.gate.label, ...(await judgeMerged(trial, merged.tree, loops)) };
  });
}

const NOTHING_FAILED: Judgement = { verdict: { status: "pass", summary: "" } };

/** The tree without the work is judged only if a failure has to be set aside or explained. */
async function judgeMerged(
  { judge, workspace }: Trial,
  tree: FileTree,
  loops: RecordedLoop[],
): Promise<Omit<MergedCheck, "gate">> {
  const claims = loops.map(({ claim }) => claim);
  const expectsFailures = claims.some(({ tests, checks_set_aside }) => tests?.known.count || checks_set_aside?.length);
  const first = expectsFailures ? undefined : await judge(tree, NOTHING_FAILED);
  if (first && first.verdict.status !== "fail") return { verdict: first.verdict };

  const before = await judge(workspace.base);
  if (before.verdict.status === "error") return { verdict: (first ?? (await judge(tree, NOTHING_FAILED))).verdict };
  // A test that the work made pass fails without it, of course, and must pass with it.
  const own = claims.flatMap(({ tests, proof }) => [...(tests?.fixed.names ?? []), ...namesInProof(proof)]);
  // A record names only the first tests that were fixed. Any test may be one of the rest, unless it went on failing.
  const cut = claims.flatMap(({ tests }) => (tests && tests.fixed.count > tests.fixed.names.length ? tests : []));
  const mayBeOwn = (name: string) =>
    own.includes(name) || cut.some(({ old, known }) => ![...old.names, ...known.names].includes(name));
  const others = (before.failing ?? []).filter(({ name }: NamedTest) => !mayBeOwn(name));
  const setsAside = workspace.plan.task_kind || claims.some(({ known_failures }) => known_failures);
  const hasExcuse = setsAside && (others.length > 0 || before.verdict.set_aside?.length);
  // Tests were counted and none fails, as with a skip: that is decided beside the counts without the work.
  const isOfCounts = first?.verdict.counts?.length && !first.failing?.length;
  const judgement = first && !hasExcuse && !isOfCounts ? first : await judge(tree, { ...before, failing: others });
  const { failing = [] } = judgement;
  const verdict = holdingTo(own, judgement);
  const failsWithout = verdict.status === "fail" && failing.length > 0 && failing.every(isAmong(others));
  return { verdict, failsWithout: failsWithout || undefined };
}
