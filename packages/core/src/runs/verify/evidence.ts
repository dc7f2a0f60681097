// What an exported receipt carries beside its envelope: enough for a reviewer who has the repository to rebuild the
// trees and run the gates.
import path from "node:path";
import * as z from "zod";
import { type AnyRun, isGraph } from "../../ledger/read.ts";
import { type Difference, FileTree } from "../../model/file-tree.ts";
import { ObjectId, Plan, Settings } from "../../model/plan.ts";
import type { Rule } from "../../model/protection.ts";
import { coverage } from "../../protect/guard.ts";
import { matcher } from "../../protect/paths/globs.ts";
import { Tree } from "../../protect/paths/tree.ts";
import { askGit } from "../../system/git.ts";
import type { Project } from "../../system/project.ts";
import type { Store } from "../../workspace/git/store.ts";
import { recordedBase } from "../../workspace/tree/recorded.ts";
import { type RecordedLoop, recordedRun } from "./recorded.ts";

const Loop = z.object({
  plan: Plan,
  terms: Settings.pick({ bounds: true, gate_network: true, build: true, known_failures: true }),
});

const Objects = z.object({
  /** A git pack, in base64, of what the trees hold beyond the base commit. */
  pack: z.string(),
  /** The commit that the pack builds on instead, or null for none, if the base commit has left the history. */
  builds_on: ObjectId.nullable().optional(),
  /** Untracked files of the base whose content the pack lacks. */
  left_out: z.array(z.string()).optional(),
});

export const Evidence = z.union([
  Objects.extend(Loop.shape),
  Objects.extend({ nodes: z.array(Loop.extend({ id: z.string(), edits: z.boolean(), recheck: z.boolean() })) }),
]);
export type Evidence = z.infer<typeof Evidence>;

/** The roles of files that a gate reads. Others are protected for other reasons, as an agent's settings are. */
const READ_BY_GATE: Rule["role"][] = ["tests", "check", "settings", "dependencies"];
const SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kt|scala|cs|swift|php|lua|exs?|c|cc|cpp|h|hpp|sh|bash|bats|feature)$/;

/**
 * `include` are globs of untracked files to carry although the run has nothing to do with them. `carried` names the
 * files that go along although they are untracked, or as a commit that has left the history had them. Undefined for a
 * graph in which no loop passed.
 */
export function evidenceOf(
  project: Project,
  run: AnyRun,
  include: readonly string[],
): { evidence: Evidence; carried: string[] } | undefined {
  const { store, repository: whole, loops: passed } = recordedRun(run);
  // The trees of other kinds of node hold prompts and replies.
  const loops = passed.filter(({ node = "" }) => !isGraph(run) || run.state.nodes.get(node)?.node.kind === "loop");
  const [first] = loops;
  if (!first) return undefined;
  const repository = loops.find(({ plan }) => plan.repository)?.plan.repository;
  const cwd = path.resolve(project.root, repository?.root ?? ".");
  const commit = repository?.commit;
  const isRewritten = commit && !isInHistory(cwd, commit);
  const shared = isRewritten ? headAmong(store, cwd) : commit;
  const roots = new Set([
    ...loops.flatMap(({ plan, claim }) => [plan.base, claim.result.tree, ...(plan.package ? [plan.package.tree] : [])]),
    ...(whole ? [whole.base, whole.result] : []),
    ...(isRewritten ? [`${commit}^{tree}`] : []),
  ]);
  const { leftOut, carried, oids } = untrackedFiles(store, loops, { cwd, shared, include, base: whole?.base });
  const objects = [...(isRewritten ? [commit] : []), ...store.objectsBeyond(shared, [...roots])];
  const loopOf = ({ plan, settings: { bounds, gate_network, build, known_failures } }: RecordedLoop) => ({
    plan: portable(plan),
    terms: { bounds, gate_network, build, known_failures },
  });
  const nodes = loops.map((each) => ({
    id: each.node ?? "",
    ...loopOf(each),
    edits: each.edits,
    recheck: each.recheck,
  }));
  const evidence = {
    ...(isGraph(run) ? { nodes } : loopOf(first)),
    pack: store.pack(objects.filter((oid) => !oids.has(oid))).toString("base64"),
    builds_on: isRewritten ? (shared ?? null) : undefined,
    left_out: leftOut.length > 0 ? leftOut : undefined,
  };
  return { evidence, carried };
}

/** A plan without its prompts, and without what only describes the author's machine. */
export function portable(plan: Plan): Plan {
  const inputs = Object.entries(plan.package?.inputs ?? {}).map(([port, { path }]) => [port, { path, name: path }]);
  return {
    ...plan,
    ...{ task: "", memory: "", lent: [], quarantined: [], excludes: "" },
    repository: plan.repository && { ...plan.repository, unlent: undefined },
    package: plan.package && { ...plan.package, dir: "", inputs: Object.fromEntries(inputs) },
  };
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

interface Sharing {
  cwd: string;
  /** The commit that whoever gets the work has already. */
  shared: string | null | undefined;
  include: readonly string[];
  /** The repository's files at the start, if the loops are a graph's. */
  base?: string;
}

/**
 * Sorts the base's files that neither the index nor the `shared` commit has. Those that no loop edited and no gate is
 * known to read are left out, and `oids` are the ids of their contents.
 */
export function untrackedFiles(
  store: Store,
  loops: readonly RecordedLoop[],
  { cwd, shared, include, base: start }: Sharing,
): { leftOut: string[]; carried: string[]; oids: Set<string | undefined> } {
  const onRepository = loops.filter(({ plan }) => plan.repository);
  const [first] = onRepository;
  if (!first) return { leftOut: [], carried: [], oids: new Set() };
  const filesOf = (commit: string | null | undefined) => (commit ? store.readTree(commit) : FileTree.empty);
  const [committed, base] = [filesOf(shared), store.readTree(start ?? first.plan.base)];
  const commit = first.plan.repository?.commit;
  const lost = commit === shared ? [] : [...committed.diff(filesOf(commit))];
  const tracked = new Set(askGit(["ls-files", "-z"], { cwd })?.split("\0"));
  const edits = onRepository.flatMap(({ claim }) => [...base.diff(store.readTree(claim.result.tree))]);
  const edited = new Set(edits.flatMap(({ path, before, after }) => (after && after.oid !== before?.oid ? path : [])));
  const wanted = [matcher(include), ...onRepository.map(({ plan }) => readByGate(store, plan, base))];
  const isNeeded = (file: string) => edited.has(file) || wanted.some((test) => test(file));

  const changes = [...committed.diff(base)];
  const untracked = changes.filter(({ path: file, before }) => !before && !tracked.has(file)).map(({ path }) => path);
  const leftOut = new Set(untracked.filter((file) => !isNeeded(file)));
  const versions = [...changes, ...lost];
  const isOmitted = ({ path: file }: Difference) => leftOut.has(file) || !base.leaf(file);
  const oids = new Set(versions.filter(isOmitted).map(({ after }) => after?.oid));
  // The same content may be needed under another name.
  for (const { after } of [...versions.filter((each) => !isOmitted(each)), ...edits]) oids.delete(after?.oid);
  const otherTrees = loops.flatMap(({ plan, claim }) => [
    ...(plan.package ? [plan.package.tree] : []),
    ...(plan.repository ? [] : [plan.base, claim.result.tree]),
  ]);
  for (const tree of new Set(otherTrees)) for (const [, { oid }] of store.readTree(tree).leaves()) oids.delete(oid);
  const superseded = lost.filter((each) => !isOmitted(each) && each.after).map(({ path }) => path);
  const carried = new Set([...untracked.filter((file) => !leftOut.has(file)), ...superseded]);
  return { leftOut: [...leftOut].sort(), carried: [...carried].sort(), oids };
}
