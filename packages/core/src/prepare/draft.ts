// From a job to a plan. Drafting only reads; `storePlan` is the first thing that writes.

import { existsSync, realpathSync } from "node:fs";
import path, { posix } from "node:path";
import { keepText } from "../ledger/blobs.ts";
import type { FileTree } from "../model/file-tree.ts";
import { isWorkbookName, sheetSettings } from "../model/loop-settings.ts";
import type { Plan } from "../model/plan.ts";
import type { BaseFiles, Rule } from "../model/protection.ts";
import { titleOf } from "../model/text/task.ts";
import type { Gate, Runner } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import { autoRunRules } from "../protect/auto-run.ts";
import { inferRules, type ReliedOn } from "../protect/infer.ts";
import { matcher } from "../protect/paths/globs.ts";
import { showCommand } from "../system/command-line.ts";
import { entriesOf, isWithin } from "../system/disk.ts";
import { searchPath } from "../system/environment.ts";
import { someOf } from "../system/format.ts";
import { askGit } from "../system/git.ts";
import { TASK_BYTES } from "../system/input/text-file.ts";
import { redactor } from "../system/redact.ts";
import { Refusal } from "../system/refusal.ts";
import type { BaseWriter } from "../workspace/base-writer.ts";
import { carryOver } from "../workspace/git/carry-over.ts";
import type { Store } from "../workspace/git/store.ts";
import { withScratch } from "../workspace/scratch.ts";
import { recordedBase, unpackPackage, withoutHeldOut } from "../workspace/tree/recorded.ts";
import { baseFilesOf } from "../workspace/tree/source.ts";
import type { Engine } from "./config/engine.ts";
import { hintsOn } from "./hints.ts";
import { convertInputs } from "./job/convert-inputs.ts";
import type { Job } from "./job/job.ts";
import { refuseContradiction } from "./package/contract-rules.ts";
import { resolveSettings } from "./package/loop-settings.ts";
import { buildGate } from "./parts.ts";
import { chooseReviewers, recordOfReviewers } from "./reviewers.ts";
import { refuseSecrets } from "./settings.ts";

export interface PlanDraft {
  gate: Built<Gate>;
  reviewers: Built<Runner>[];
  /** The base as the worker will know it. */
  baseFiles: BaseFiles;
  hints: string[];
  /** Those of the hints that say how the user's files were read. */
  inputNotes: string[];
  /** All of the plan but what names stored objects. */
  outline: Omit<Plan, "base" | "task" | "memory" | "package">;
  job: Job;
}

export async function draftPlan(engine: Engine, given: Job, redact = false): Promise<PlanDraft> {
  const { job: asGiven, notes } = engine.remote ? portable(given) : { job: given, notes: [] };
  if (Buffer.byteLength(asGiven.task) > TASK_BYTES)
    throw new Refusal("the task is over 4 MB. Put the bulk of it in a file, and name that file in the task.");
  const host = { env: engine.env, packageDir: asGiven.package?.dir, inputs: asGiven.package?.inputs ?? {} };
  const gate = await engine.registry.gate(asGiven.gate, host);
  const reviewers = await chooseReviewers(engine, gate, host);
  const workbooks = Object.entries(host.inputs).flatMap(([port, { name }]) => (isWorkbookName(name) ? port : []));
  const declared = { ...sheetSettings(workbooks), ...gate.made.settings, ...asGiven.houseRules?.declared };
  const settings = resolveSettings(declared, asGiven.houseRules?.given ?? {});
  const { job, notes: inputNotes } = await convertInputs(asGiven, settings);
  const { source, pathRules } = job;
  if (job.measure && reviewers.length > 0)
    throw new Refusal("the checks of bl improve must be exact, with no reviewer");
  if (job.contract) refuseContradiction(job.contract, gate, job.setup);
  const contract = job.contract?.value;
  for (const value of [gate.spec, job.measure?.run ?? null, job.setup, contract ?? null, settings])
    refuseSecrets(engine, value);

  const unmatched = pathRules.heldOut.find((glob) => !source.files.tree.find(matcher([glob])));
  if (unmatched !== undefined)
    throw new Refusal(`the held-out pattern ${unmatched} matches no file. Files that git ignores do not count.`);
  const baseFiles = baseFilesOf(source, withoutHeldOut(source.files.tree, pathRules.heldOut));
  const { commands = [], protects = [], measured } = reliedOn(gate.made, job);
  const { laterCommands = [] } = job;
  const autoRun = autoRunOf(engine, job);
  const infer = (all: typeof commands) =>
    inferRules({ commands: all, measured, protects: [...protects, ...foldersOnPath(engine, job)] }, baseFiles, autoRun);
  const { rules, hints: ofAll } = await infer([...commands, ...laterCommands]);
  // A hint is about the gate, which does not run the commands that come later in a graph.
  const hints = ofAll.length > 0 && laterCommands.length > 0 ? (await infer(commands)).hints : ofAll;

  const outline: PlanDraft["outline"] = {
    name: job.name,
    title: job.hasTitle ? titleOf(redactor(engine.env)(job.task)) : undefined,
    task_kind: job.taskKind,
    measure: job.measure,
    repository: job.repository,
    gate: { spec: gate.spec, label: gate.made.label, plugins: gate.plugins },
    reviewers: recordOfReviewers(reviewers),
    contract,
    plugins: job.plugins,
    protection: {
      rules,
      forbid: [...pathRules.forbid],
      allow: [...pathRules.allow],
      scope: [...pathRules.scope],
      writes: contract?.authority.writes,
      keeps: job.taskKind && (job.taskKind === "tests" ? "tests" : "all"),
    },
    held_out: [...pathRules.heldOut],
    setup: job.setup,
    lent: source.lent,
    quarantined: source.quarantined,
    excludes: source.excludes,
    needs_approval: job.needsApproval,
    redact,
    must_fail_first: job.mustFailFirst,
    must_finish: job.mustFinish,
    reply: job.reply,
  };
  return {
    gate,
    reviewers,
    baseFiles,
    hints: [...(job.taskKind ? [] : hints), ...hintsOn(job), ...notes, ...inputNotes],
    inputNotes,
    outline,
    job: job.package && Object.keys(settings).length > 0 ? { ...job, package: { ...job.package, settings } } : job,
  };
}

/** Stores the base, the package and the task in a new run's folder. */
export function storePlan(
  { env }: Engine,
  { job, outline }: PlanDraft,
  writer: BaseWriter,
): { plan: Plan; base: FileTree; store: Store } {
  const { dir, store } = writer;
  const base = writer.takeBase(job.source);
  const keep = (text: string) => keepText(dir, redactor(env)(text));
  const freeze = ({ files, ...rest }: NonNullable<Job["package"]>) => ({
    ...rest,
    tree: store.putTree(writer.take(files)),
  });
  const stored = {
    base: store.putTree(base),
    start: job.earlier && store.putTree(carryOver(job.earlier, store, base)),
    task: keep(job.task),
    memory: keep(job.memory),
    package: job.package && freeze(job.package),
  };
  return { plan: { ...outline, ...stored }, base, store };
}

/** What a verdict depends on, the setup command included, as it would read from the top of the tree. */
export function reliedOn(
  gate: Pick<Gate, "commands" | "protects">,
  { setup, repository, measure }: Pick<Plan, "setup" | "repository" | "measure">,
): ReliedOn {
  const { protects = [] } = gate;
  const commands = [...(gate.commands ?? []), ...(setup ? [setup] : []), ...(measure ? [measure.run] : [])];
  const subfolder = repository?.subfolder;
  if (!subfolder) return { commands, protects, measured: measure?.run };
  const fromTop = (argv: string[]) => ["sh", "-c", `cd ${showCommand([subfolder])} && exec "$@"`, "sh", ...argv];
  return {
    commands: commands.map(fromTop),
    measured: measure && fromTop(measure.run),
    protects: protects.map((glob) => (/\/./.test(glob) ? posix.join(subfolder, glob) : glob)),
  };
}

/** The checkout's own folders that are on PATH, as direnv puts them. A new file in one could stand in for any program. */
function foldersOnPath({ env, project }: Engine, { repository, source }: Job): string[] {
  if (!repository) return [];
  const root = posix.resolve(project.root, repository.root);
  return searchPath(env)
    .filter((folder) => isWithin(root, folder))
    .map((folder) => posix.relative(root, folder))
    .filter(
      (folder) =>
        folder &&
        !folder.includes("node_modules") &&
        !source.lent.some((dependency) => isWithin(dependency.path, folder)),
    )
    .map((folder) => `/${folder}`);
}

/** A job as a machine without the user's checkout can do it, and what the preview should say of that. */
function portable(job: Job): { job: Job; notes: string[] } {
  if (job.contract?.value.source_of_truth.length)
    throw new Refusal(
      `the source of truth of ${job.name} is on this machine, where no worker can read it. Run it here.`,
    );
  const shared = job.source.lent.map(({ path }) => path);
  const fix = job.setup ? "" : ". If the gate needs them, install them with a setup command";
  return {
    job: { ...job, source: { ...job.source, lent: [] } },
    notes: shared.length > 0 ? [`ignored files are not sent to the workers: ${someOf(shared)}${fix}`] : [],
  };
}

/**
 * The rules for what runs by itself later: the usual files, this repository's git hooks, and what our own config runs.
 * A loop's seed has none, since its result goes only into the files that the user names.
 */
function autoRunOf({ project, configFiles, pluginFiles }: Engine, { repository }: Job): Rule[] {
  if (!repository) return [];
  const root = path.resolve(project.root, repository.root);
  // Git gives core.hooksPath here if that is set. A hook may be a link to a script in the tree.
  const hooksDir = path.resolve(root, askGit(["rev-parse", "--git-path", "hooks"], { cwd: root }) ?? ".git/hooks");
  const linked = [hooksDir, ...entriesOf(hooksDir)].filter(existsSync).map((hook) => realpathSync(hook));
  const own = [hooksDir, ...linked.filter((hook) => !isWithin(hooksDir, hook)), ...configFiles, ...pluginFiles]
    .filter((file) => isWithin(root, file))
    .map((file) => path.relative(root, file))
    .filter((file) => file !== "" && !/(^|\/)(\.git|\.bounded-loops|node_modules)\//.test(file));
  return autoRunRules([...new Set(own)]);
}

/** The same loop on another base. Its gate may depend on files that are new there, and those are protected too. */
export async function rebasePlan(engine: Engine, store: Store, plan: Plan, base: FileTree): Promise<Plan> {
  const oid = store.putTree(base);
  if (oid === plan.base) return plan;
  const gate = await withScratch(engine.project, async (scratch) =>
    buildGate(engine, plan, await unpackPackage(store, plan, scratch)),
  );
  const inferred = await inferRules(reliedOn(gate.made, plan), recordedBase(store, plan, base));
  const rules = new Map([...plan.protection.rules, ...inferred.rules].map((rule) => [JSON.stringify(rule), rule]));
  const protection = { ...plan.protection, rules: [...rules.values()] };
  return { ...plan, base: oid, first_base: plan.first_base ?? plan.base, protection };
}
