// What an exported receipt carries beside its envelope: enough for a reviewer who has the repository to rebuild both
// trees and run the gate.
import path from "node:path";
import * as z from "zod";
import type { Run } from "../../ledger/read.ts";
import { type Difference, FileTree } from "../../model/file-tree.ts";
import { ObjectId, Plan, Settings } from "../../model/plan.ts";
import type { Rule } from "../../model/protection.ts";
import { coverage } from "../../protect/guard.ts";
import { matcher } from "../../protect/paths/globs.ts";
import { Tree } from "../../protect/paths/tree.ts";
import { askGit } from "../../system/git.ts";
import type { Project } from "../../system/project.ts";
import { type Store, storeOf } from "../../workspace/git/store.ts";
import { recordedBase } from "../../workspace/tree/recorded.ts";

export const Evidence = z.object({
  plan: Plan,
  terms: Settings.pick({ bounds: true, gate_network: true, build: true, known_failures: true }),
  /** A git pack, in base64, of what the trees hold beyond the base commit. */
  pack: z.string(),
  /** The commit that the pack builds on instead, or null for none, if the base commit has left the history. */
  builds_on: ObjectId.nullable().optional(),
  /** Untracked files of the base whose content the pack lacks. */
  left_out: z.array(z.string()).optional(),
});
export type Evidence = z.infer<typeof Evidence>;

/** The roles of files that a gate reads. Others are protected for other reasons, as an agent's settings are. */
const READ_BY_GATE: Rule["role"][] = ["tests", "check", "settings", "dependencies"];
const SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kt|scala|cs|swift|php|lua|exs?|c|cc|cpp|h|hpp|sh|bash|bats|feature)$/;

/**
 * `include` are globs of untracked files to carry although the run has nothing to do with them. `carried` names the
 * files that go along although they are untracked, or as a commit that has left the history had them.
 */
export function evidenceOf(
  project: Project,
  run: Run,
  include: readonly string[],
): { evidence: Evidence; carried: string[] } {
  const { plan, settings, tree } = run.state;
  const store = storeOf(run);
  const cwd = path.resolve(project.root, plan.repository?.root ?? ".");
  const commit = plan.repository?.commit;
  const isRewritten = commit && !isInHistory(cwd, commit);
  const shared = isRewritten ? headAmong(store, cwd) : commit;
  const roots = [plan.base, tree, ...(plan.package ? [plan.package.tree] : [])];
  const { leftOut, carried, oids } = plan.repository
    ? untrackedFiles(store, run, { cwd, shared, include })
    : { leftOut: [], carried: [], oids: new Set() };
  const objects = [
    ...(isRewritten ? [commit] : []),
    ...store.objectsBeyond(shared, isRewritten ? [...roots, `${commit}^{tree}`] : roots),
  ];
  // What only describes the author's machine stays behind.
  const inputs = Object.entries(plan.package?.inputs ?? {}).map(([port, { path }]) => [port, { path, name: path }]);
  const portable = { ...plan, task: "", memory: "", lent: [], quarantined: [], excludes: "" };
  const evidence = {
    plan: { ...portable, package: plan.package && { ...plan.package, dir: "", inputs: Object.fromEntries(inputs) } },
    terms: {
      bounds: settings.bounds,
      gate_network: settings.gate_network,
      build: settings.build,
      known_failures: settings.known_failures,
    },
    pack: store.pack(objects.filter((oid) => !oids.has(oid))).toString("base64"),
    builds_on: isRewritten ? (shared ?? null) : undefined,
    left_out: leftOut.length > 0 ? leftOut : undefined,
  };
  return { evidence, carried };
}

/** Where the repository cannot be asked, a commit is taken to be one that a reviewer can fetch. */
export const isInHistory = (cwd: string, commit: string) =>
  askGit(["rev-parse", "--git-dir"], { cwd }) === undefined ||
  askGit(["rev-list", "-1", commit, "--not", "--branches", "--remotes", "--tags", "HEAD"], { cwd }) === "";

/** The checkout's commit, if the store can read it. */
function headAmong(store: Store, cwd: string): string | undefined {
  const head = askGit(["rev-parse", "--verify", "--quiet", "HEAD"], { cwd });
  return head && store.has(head) ? head : undefined;
}

/** Whether the gate is known to read a file. A folder of tests may hold any data, so only its source files count. */
function readByGate(store: Store, plan: Plan, base: FileTree): (file: string) => boolean {
  const known = new Tree(recordedBase(store, plan, base));
  const tests = plan.protection.rules
    // A rule for tests inside other files covers every file of a language.
    .filter(({ role, part }) => READ_BY_GATE.includes(role) && !(role === "tests" && part))
    .map((rule) => {
      const covers = coverage(rule, known);
      return (file: string) => covers(file, true) && (rule.role !== "tests" || SOURCE.test(file));
    });
  const isHeldOut = matcher(plan.held_out);
  return (file) => isHeldOut(file) || tests.some((test) => test(file));
}

/**
 * Sorts the base's files that neither the index nor the `shared` commit has. Those that the run did not edit and the
 * gate is not known to read are left out, and `oids` are the ids of their contents.
 */
function untrackedFiles(
  store: Store,
  { state: { plan, tree } }: Run,
  { cwd, shared, include }: { cwd: string; shared: string | null | undefined; include: readonly string[] },
) {
  const filesOf = (commit: string | null | undefined) => (commit ? store.readTree(commit) : FileTree.empty);
  const [committed, base, result] = [filesOf(shared), store.readTree(plan.base), store.readTree(tree)];
  const commit = plan.repository?.commit;
  const lost = commit === shared ? [] : [...committed.diff(filesOf(commit))];
  const tracked = new Set(askGit(["ls-files", "-z"], { cwd })?.split("\0"));
  const [isIncluded, isRead] = [matcher(include), readByGate(store, plan, base)];
  const isEdited = (file: string) => ![base.leaf(file)?.oid, undefined].includes(result.leaf(file)?.oid);
  const isNeeded = (file: string) => isEdited(file) || isIncluded(file) || isRead(file);

  const changes = [...committed.diff(base)];
  const untracked = changes.filter(({ path: file, before }) => !before && !tracked.has(file)).map(({ path }) => path);
  const leftOut = new Set(untracked.filter((file) => !isNeeded(file)));
  const versions = [...changes, ...lost];
  const isOmitted = ({ path: file }: Difference) => leftOut.has(file) || !base.leaf(file);
  const oids = new Set(versions.filter(isOmitted).map(({ after }) => after?.oid));
  // The same content may be needed under another name.
  for (const { after } of [...versions.filter((each) => !isOmitted(each)), ...base.diff(result)])
    oids.delete(after?.oid);
  for (const [, { oid }] of plan.package ? store.readTree(plan.package.tree).leaves() : []) oids.delete(oid);
  const superseded = lost.filter((each) => !isOmitted(each) && each.after).map(({ path }) => path);
  const carried = new Set([...untracked.filter((file) => !leftOut.has(file)), ...superseded]);
  return { leftOut: [...leftOut].sort(), carried: [...carried].sort(), oids };
}
