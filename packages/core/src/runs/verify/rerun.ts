// Runs a recorded gate again, on the recorded base and result, trusting nothing in the record that can be checked.

import { existsSync } from "node:fs";
import path from "node:path";
import { type Trial, type TrialOptions, withTrial } from "../../engine/trial/trial.ts";
import type { Run } from "../../ledger/read.ts";
import { type Check, failed, passing } from "../../ledger/receipt/check.ts";
import { gateDigest } from "../../ledger/receipt/statement.ts";
import { readReceipt } from "../../ledger/receipt/verify.ts";
import { isOfLoop } from "../../ledger/receipt/write.ts";
import { FileTree } from "../../model/file-tree.ts";
import type { Plan } from "../../model/plan.ts";
import { describeAt, describeProof, describeTests } from "../../model/text/describe.ts";
import { type Engine, withPlugins } from "../../prepare/config/engine.ts";
import { reliedOn } from "../../prepare/draft.ts";
import { buildGate } from "../../prepare/parts.ts";
import { type Preview, preview } from "../../prepare/preview.ts";
import { isolationOf, requireSandbox } from "../../prepare/require-sandbox.ts";
import { guard } from "../../protect/guard.ts";
import { inferRules } from "../../protect/infer.ts";
import { matcher } from "../../protect/paths/globs.ts";
import { isInner } from "../../protect/paths/paths.ts";
import { chooseSandbox } from "../../sandbox/sandbox.ts";
import { messageOf } from "../../system/errors.ts";
import { inline, someOf } from "../../system/format.ts";
import { askGit } from "../../system/git.ts";
import { Refusal } from "../../system/refusal.ts";
import { saveGitStateAt } from "../../workspace/git/git-state.ts";
import { RESERVED } from "../../workspace/git/ignore-rules.ts";
import { formatOf } from "../../workspace/git/object-id.ts";
import { Store, storeOf } from "../../workspace/git/store.ts";
import { findRepository, repositorySource } from "../../workspace/repository.ts";
import { withScratch } from "../../workspace/scratch.ts";
import { recordedBase, unpackPackage } from "../../workspace/tree/recorded.ts";
import { snapshotOf } from "../../workspace/tree/snapshot.ts";
import { isInHistory } from "./evidence.ts";
import { readEvidence } from "./export.ts";

interface RecordedRun extends Pick<TrialOptions, "plan" | "store"> {
  settings: Omit<TrialOptions["settings"], "env">;
  result: string;
  /** Who approved that result, if anyone did. */
  approver: string | undefined;
  /** Untracked files that an export names and does not carry. */
  leftOut?: string[];
  /** The commit whose files cannot be left out: the base commit, or the one that has replaced it. */
  shared?: string | null;
}

/** `confirm` is shown the gate before it runs. It throws to refuse, or returns a signal that can stop the gate. */
export function rerunGate(
  base: Engine,
  from: { run: Run } | { exported: string },
  env: string[],
  confirm: (preview: Preview) => Promise<AbortSignal>,
): Promise<Check[]> {
  return withScratch(base.project, async (scratch) => {
    const recorded = "run" in from ? fromRun(from.run) : fromExport(base, from.exported, scratch);
    const { store, leftOut = [] } = recorded;
    const { before, after } = treesOf(recorded);
    const plan = leftOut.length > 0 ? { ...recorded.plan, base: store.putTree(before) } : recorded.plan;
    if (plan.package) readSafely(store, plan.package.tree);
    const engine = await withPlugins(base, plan.plugins);
    const packageDir = await unpackPackage(store, plan, path.join(scratch, "package"));
    const { made: gate, reviews } = await buildGate(engine, plan, packageDir);

    // What is protected is inferred again, so a record that understates it gains nothing.
    const baseFiles = recordedBase(store, plan, before);
    const { rules: inferred } = await inferRules(reliedOn(gate, plan), baseFiles);
    const protection = { ...plan.protection, rules: inferred };
    const options = {
      plan: { ...plan, protection },
      store,
      settings: { ...recorded.settings, env, share: recorded.settings.share?.filter((each) => existsSync(each)) },
      sandbox: chooseSandbox(isolationOf(engine, undefined), engine.project.cacheDir, engine.env),
    };
    await requireSandbox(engine, isolationOf(engine, undefined), options.sandbox);
    // Edits to tests are left to the judge, which runs the old ones as they were.
    const rules = { store, guard: guard(protection, baseFiles), withheld: matcher(plan.held_out), failed: [] };
    const { dropped } = await snapshotOf({ base: before, previous: before, left: after }, rules);
    const edited = someOf(dropped.map((each) => each.path));
    if (dropped.length > 0) return [failed("rerun", "PROTECTED_EDITS", `the result edits protected files: ${edited}`)];

    const released = Array.from(before.diff(after), (change) => change.path).filter(matcher(plan.protection.allow));
    const notes = [
      ...uncommitted(recorded, before),
      ...(leftOut.length > 0
        ? [`The export leaves out the untracked ${someOf(leftOut, 20)}, so the gate runs without`]
        : []),
      ...(released.length > 0
        ? [`The result edits files that the author released with --allow: ${someOf(released)}`]
        : []),
      ...(reviews.length > 0 ? ["Only the exact checks are run again: no reviewer is asked"] : []),
    ];
    const signal = await confirm(preview(engine, { plan: options.plan, gate, baseFiles, hints: notes }, options));
    const approval = { isReviewed: reviews.length > 0 || plan.task_kind !== undefined, approver: recorded.approver };
    return withTrial(engine, { ...options, signal, review: false }, async (trial) => [
      await judgeAgain(trial, after, approval, notes),
    ]);
  });
}

/** Only a file that the commit lacks and the result does not edit can be left out, so that no work goes unjudged. */
function treesOf({ plan, store, result, leftOut = [], shared }: RecordedRun): Record<"before" | "after", FileTree> {
  const [base, left] = [readSafely(store, plan.base), readSafely(store, result)];
  const commit = leftOut.length > 0 && shared;
  const committed = commit ? store.readTree(commit) : FileTree.empty;
  const isEdited = (file: string) => left.leaf(file) && left.leaf(file)?.oid !== base.leaf(file)?.oid;
  const needed = leftOut.find((file) => !base.leaf(file) || committed.at(file) || isEdited(file));
  if (needed !== undefined) throw new Refusal(`the export leaves out ${inline(needed)}, which the gate must see`);
  return { before: base.without(leftOut), after: left.without(leftOut.filter((file) => left.leaf(file))) };
}

async function judgeAgain(
  { workspace, judge }: Trial,
  result: FileTree,
  { isReviewed, approver }: { isReviewed: boolean; approver: string | undefined },
  notes: string[],
): Promise<Check> {
  const baseline = await judge(workspace.base);
  const { verdict, tests, proof, proposals = [], examinations = [] } = await judge(result, baseline, { examines: true });
  const ran = examinations.filter(({ outcome }) => outcome !== "not run").map(({ name }) => name);
  const open = [...proposals, ...examinations.filter(({ outcome }) => outcome === "doubt")].map(describeAt);
  const detail = [
    `on the base: ${baseline.verdict.status}; on the result: ${verdict.summary}`,
    ...describeTests(tests),
    ...describeProof(proof, baseline.verdict.set_aside),
    ...(ran.length > 0 ? [`Examined: ${ran.join(", ")}`] : []),
    ...(open.length > 0 ? [`For a person to accept: ${someOf(open)}`] : []),
    ...notes,
  ].join(". ");
  if (verdict.status !== "pass") return failed("rerun", verdict.status.toUpperCase(), detail);
  // A second opinion would prove nothing about the first. What stands for a review is a person's approval.
  if (open.length === 0 && !isReviewed) return passing("rerun", "PASS", detail);
  return approver === undefined
    ? failed("rerun", "NOT_APPROVED", `${detail}, and no person has approved this result`)
    : passing("rerun", "PASS", `${detail}. The record says that ${approver} approved the result`);
}

function fromRun(run: Run): RecordedRun {
  const { plan, settings, tree, approval } = run.state;
  const approver = approval?.tree === tree && approval.decision === "approved" ? approval.by : undefined;
  return { plan, settings, store: storeOf(run), result: tree, approver };
}

function fromExport(engine: Engine, file: string, scratch: string): RecordedRun {
  const { plan, terms: settings, pack, builds_on, left_out } = readEvidence(file);
  const statement = readReceipt(file)?.statement;
  const signed = statement && isOfLoop(statement) ? statement.predicate : undefined;
  const commit = plan.repository?.commit ?? null;
  const isSame =
    signed?.base.tree === plan.base && signed.base.commit === commit && signed.gate.digest === gateDigest(plan);
  if (!isSame) throw new Refusal(`the work in ${file} is not what its statement was signed for`);

  const repository = plan.repository ? findRepository(engine.cwd) : undefined;
  const needed = builds_on === undefined ? commit : builds_on;
  if (repository && needed && askGit(["cat-file", "-e", needed], { cwd: repository.root }) === undefined) {
    throw new Refusal(`this repository lacks commit ${needed}, which the export builds on. Fetch it, and try again.`);
  }
  const store = new Store(scratch, formatOf(plan.base)).create(repository && path.join(repository.gitDir, "objects"));
  try {
    store.git(["unpack-objects", "-q"], Buffer.from(pack, "base64"));
  } catch (error) {
    throw new Refusal(`the work in ${file} is damaged: ${messageOf(error)}`);
  }
  // The branches and tags are the reviewer's own, around the commit that the run started from.
  if (repository && commit) saveGitStateAt(store, repository.root, commit);
  // The dependencies are the reviewer's own.
  const local: Partial<Plan> =
    repository && plan.repository
      ? {
          lent: repositorySource(repository, () => false).lent,
          repository: { ...plan.repository, root: path.relative(engine.project.root, repository.root) },
        }
      : { lent: [] };
  const approver = signed.approval?.decision === "approved" ? signed.approval.by : undefined;
  // No signature covers `builds_on`, so it does not count against a commit that the reviewer's history has.
  const shared = repository && commit && isInHistory(repository.root, commit) ? commit : needed;
  return {
    plan: { ...plan, ...local },
    settings,
    store,
    result: signed.result.tree,
    approver,
    leftOut: left_out,
    shared,
  };
}

/** Someone else's tree is written to disk, so no name in it may lead out of its folder. */
export function readSafely(store: Store, oid: string): FileTree {
  const tree = store.readTree(oid);
  const unsafe = tree.find((each) => RESERVED.test(each) || !isInner(each));
  if (unsafe !== undefined)
    throw new Refusal(`the recorded tree holds the path ${unsafe}, which no run could have made`);
  return tree;
}

/** The base may hold the author's uncommitted edits, to the tests as much as to anything else. */
function uncommitted({ plan, store }: RecordedRun, base: FileTree): string[] {
  if (!plan.repository) return [];
  const { commit } = plan.repository;
  const committed = commit ? store.readTree(commit) : FileTree.empty;
  const paths = Array.from(committed.diff(base), (change) => change.path).filter((each) => !RESERVED.test(each));
  return paths.length > 0
    ? [`The base differs from ${commit ? `commit ${commit.slice(0, 12)}` : "any commit"} in ${someOf(paths, 20)}`]
    : [];
}
