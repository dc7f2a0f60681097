// What an exported receipt carries beside its envelope: enough for a reviewer who has the repository to rebuild both
// trees and run the gate.
import path from "node:path";
import * as z from "zod";
import type { Run } from "../ledger/read.ts";
import { ObjectId, Plan, Terms } from "../model/plan.ts";
import type { Project } from "../project.ts";
import { matcher } from "../protect/globs.ts";
import { coverage } from "../protect/guard.ts";
import type { Rule } from "../protect/protection.ts";
import { Tree } from "../protect/tree.ts";
import { FileTree } from "../workspace/file-tree.ts";
import { askGit } from "../workspace/git.ts";
import { recordedBase } from "../workspace/recorded.ts";
import { type Store, storeOf } from "../workspace/store.ts";

export const Evidence = z.object({
  plan: Plan,
  terms: Terms.pick({ bounds: true, gate_network: true, build: true }),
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

/** `include` are globs of untracked files to carry although the run has nothing to do with them. */
export function evidenceOf(project: Project, run: Run, include: readonly string[]): Evidence {
  const { plan, terms, tree } = run.state;
  const store = storeOf(run);
  const cwd = path.resolve(project.root, plan.repository?.root ?? ".");
  const commit = plan.repository?.commit;
  const isRewritten = commit && !isInHistory(cwd, commit);
  const shared = isRewritten ? headAmong(store, cwd) : commit;
  const roots = [plan.base, tree, ...(plan.package ? [plan.package.tree] : [])];
  const { paths, oids } = plan.repository ? unrelatedFiles(store, run, cwd, include) : { paths: [], oids: new Set() };
  const objects = [
    ...(isRewritten ? [commit] : []),
    ...store.objectsBeyond(shared, isRewritten ? [...roots, `${commit}^{tree}`] : roots),
  ];
  // What only describes the author's machine stays behind.
  const inputs = Object.entries(plan.package?.inputs ?? {}).map(([port, { path }]) => [port, { path, name: path }]);
  const portable = { ...plan, task: "", memory: "", lent: [], quarantined: [], excludes: "" };
  return {
    plan: { ...portable, package: plan.package && { ...plan.package, dir: "", inputs: Object.fromEntries(inputs) } },
    terms: { bounds: terms.bounds, gate_network: terms.gate_network, build: terms.build },
    pack: store.pack(objects.filter((oid) => !oids.has(oid))).toString("base64"),
    builds_on: isRewritten ? (shared ?? null) : undefined,
    left_out: paths.length > 0 ? paths : undefined,
  };
}

/** Where the repository cannot be asked, a commit is taken to be one that a reviewer can fetch. */
const isInHistory = (cwd: string, commit: string) =>
  askGit(["rev-parse", "--git-dir"], { cwd }) === undefined ||
  askGit(["rev-list", "-1", commit, "--not", "--branches", "--remotes", "--tags", "HEAD"], { cwd }) === "";

/** The checkout's commit, if the store can read it. */
function headAmong(store: Store, cwd: string): string | undefined {
  const head = askGit(["rev-parse", "--verify", "--quiet", "HEAD"], { cwd });
  return head && store.has(head) ? head : undefined;
}

/** The base's untracked files that the run did not edit and the gate is not known to read, and their contents' ids. */
function unrelatedFiles(store: Store, { state: { plan, tree } }: Run, cwd: string, include: readonly string[]) {
  const commit = plan.repository?.commit;
  const [committed, base, result] = [
    commit ? store.readTree(commit) : FileTree.empty,
    store.readTree(plan.base),
    store.readTree(tree),
  ];
  const tracked = new Set(askGit(["ls-files", "-z"], { cwd })?.split("\0"));
  const known = new Tree(recordedBase(store, plan, base));
  const tests = [
    matcher([...include, ...plan.held_out]),
    ...plan.protection.rules
      .filter(({ role }) => READ_BY_GATE.includes(role))
      .map((rule) => coverage(rule, known))
      .map((covers) => (file: string) => covers(file, true)),
  ];
  const changes = [...committed.diff(base)];
  const unrelated = changes.filter(({ path: file, before, after }) => {
    const isEdited = ![after?.oid, undefined].includes(result.leaf(file)?.oid);
    return !before && !tracked.has(file) && !isEdited && !tests.some((test) => test(file));
  });
  const paths = new Set(unrelated.map((change) => change.path));
  const oids = new Set(unrelated.map(({ after }) => after?.oid));
  // The same content may be needed under another name.
  for (const { path: file, after } of [...changes, ...base.diff(result)]) if (!paths.has(file)) oids.delete(after?.oid);
  for (const [, { oid }] of plan.package ? store.readTree(plan.package.tree).leaves() : []) oids.delete(oid);
  return { paths: [...paths].sort(), oids };
}
