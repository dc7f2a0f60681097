// Reads an exported receipt in a colleague's clone. Only what its signed statement names is taken for the work.
import { statSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { verifyingKey } from "../../ledger/receipt/keys.ts";
import { gateDigest } from "../../ledger/receipt/statement.ts";
import { readReceipt, verify } from "../../ledger/receipt/verify.ts";
import { type AnyStatement, isOfLoop } from "../../ledger/receipt/write.ts";
import { FileTree } from "../../model/file-tree.ts";
import type { Plan } from "../../model/plan.ts";
import { messageOf, orUndefined } from "../../system/errors.ts";
import { someOf } from "../../system/format.ts";
import { askGit } from "../../system/git.ts";
import { readTextFile } from "../../system/input/text-file.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { saveGitStateAt } from "../../workspace/git/git-state.ts";
import { RESERVED } from "../../workspace/git/ignore-rules.ts";
import { formatOf } from "../../workspace/git/object-id.ts";
import { Store } from "../../workspace/git/store.ts";
import { findRepository, repositorySource } from "../../workspace/repository.ts";
import { holdsRun, runDirOf } from "../records/find.ts";
import { Evidence, isInHistory, portable } from "./evidence.ts";
import type { RecordedLoop, RecordedWork } from "./recorded.ts";

/** Node's longest string. */
const EXPORT_BYTES = 2 ** 29 - 24;

/** Whether what the user typed for a run is a file that can only be a receipt. */
export const namesExport = (project: Project, given: string): boolean =>
  !holdsRun(runDirOf(project, given)) &&
  path.basename(given) !== "ledger.jsonl" &&
  orUndefined(() => statSync(given).isFile()) === true;

/** Without `keyFile`, a signature by someone else cannot be checked, and `warning` says so. */
export function readExport(
  project: Project,
  file: string,
  keyFile?: string,
): { statement: AnyStatement; warning?: string } {
  const failed = verify(file, { key: verifyingKey(project, keyFile) }).checks.find(({ passed }) => !passed);
  const statement = readReceipt(file)?.statement;
  if (!statement) throw new Refusal(`${file} is not a receipt. Name a run, or a file made with bl receipt --export.`);
  if (!failed) return { statement };
  if (failed.status !== "UNKNOWN_KEY" || keyFile !== undefined)
    throw new Refusal(`${file} does not verify: ${failed.detail}`);
  return { statement, warning: `the signature of ${file} was not checked. Pass the signer's public key with --key` };
}

/** Unpacks the work into a store in `scratch`. `cwd` is in the colleague's clone. */
export function openExport(project: Project, cwd: string, file: string, scratch: string): RecordedWork {
  const evidence = readEvidence(file);
  const statement = readReceipt(file)?.statement;
  const loops = statement && signedLoops(statement, evidence);
  const [first] = loops ?? [];
  if (!statement || !loops || !first) throw new Refusal(`the work in ${file} is not what its statement was signed for`);

  const recorded = loops.find(({ plan }) => plan.repository)?.plan.repository;
  const commit = recorded?.commit ?? null;
  const repository = recorded ? findRepository(cwd) : undefined;
  const needed = evidence.builds_on === undefined ? commit : evidence.builds_on;
  if (repository && needed && askGit(["cat-file", "-e", needed], { cwd: repository.root }) === undefined) {
    throw new Refusal(`this repository lacks commit ${needed}, which the export builds on. Fetch it, and try again.`);
  }
  const store = new Store(scratch, formatOf(first.plan.base)).create(
    repository && path.join(repository.gitDir, "objects"),
  );
  try {
    store.git(["unpack-objects", "-q"], Buffer.from(evidence.pack, "base64"));
  } catch (error) {
    throw new Refusal(`the work in ${file} is damaged: ${messageOf(error)}`);
  }
  // The branches and tags are the colleague's own, around the commit that the run started from.
  if (repository && commit) saveGitStateAt(store, repository.root, commit);
  // So are the dependencies, and no path of the author's machine is followed here.
  const lent = repository ? repositorySource(repository, () => false).lent : [];
  const root = path.relative(project.root, repository?.root ?? project.root);
  const local = (plan: Plan): Plan => ({
    ...portable(plan),
    lent: plan.repository ? lent : [],
    repository: plan.repository && { ...plan.repository, root, unlent: undefined },
  });
  return {
    store,
    loops: loops.map((loop) => ({ ...loop, plan: local(loop.plan) })),
    repository: (!isOfLoop(statement) && statement.predicate.repository) || undefined,
    isDone: statement.predicate.run.status === "DONE",
    leftOut: evidence.left_out,
    // No signature covers `builds_on`, so it does not count against a commit that the colleague's history has.
    shared: repository && commit && isInHistory(repository.root, commit) ? commit : needed,
  };
}

function readEvidence(file: string): Evidence {
  const stored: unknown = JSON.parse(readTextFile(file, EXPORT_BYTES));
  const { data } = z.object({ evidence: Evidence }).safeParse(stored);
  if (data) return data.evidence;
  throw new Refusal(
    `${file} does not carry the work, so it can only be read and verified. It is redacted, is a run's own receipt.json, or is of a graph that an older bl exported or in which no loop passed. Ask for a new bl receipt --export, without --redact.`,
  );
}

/** Undefined unless each loop is one that the statement names. */
function signedLoops(statement: AnyStatement, evidence: Evidence): RecordedLoop[] | undefined {
  const given = "nodes" in evidence ? evidence.nodes : [{ ...evidence, id: undefined, edits: true, recheck: true }];
  const claims = new Map<string | undefined, RecordedLoop["claim"] | null>(
    isOfLoop(statement)
      ? [[undefined, statement.predicate]]
      : statement.predicate.nodes.map(({ id, loop }) => [id, loop]),
  );
  const loops = given.flatMap(({ id, plan, terms, edits, recheck }): RecordedLoop[] => {
    const claim = claims.get(id);
    const commit = plan.repository?.commit ?? null;
    const isSame =
      claim?.base.tree === plan.base && claim.base.commit === commit && claim.gate.digest === gateDigest(plan);
    return isSame
      ? [{ node: id, plan, settings: terms, claim, edits: edits && plan.repository !== null, recheck }]
      : [];
  });
  return loops.length === given.length ? loops : undefined;
}

/** The base may hold the author's uncommitted edits, to the tests as much as to anything else. */
export function uncommittedNote(store: Store, { repository }: Plan, base: FileTree): string[] {
  if (!repository) return [];
  const { commit } = repository;
  const committed = commit ? store.readTree(commit) : FileTree.empty;
  const paths = Array.from(committed.diff(base), (change) => change.path).filter((each) => !RESERVED.test(each));
  return paths.length > 0
    ? [`The base differs from ${commit ? `commit ${commit.slice(0, 12)}` : "any commit"} in ${someOf(paths, 20)}`]
    : [];
}
