// From a job to a plan. Drafting only looks; `lay` is the first thing that writes.

import { posix } from "node:path";
import { isWithin } from "../disk.ts";
import { searchPath } from "../exec/environment.ts";
import { TASK_BYTES } from "../input/text-file.ts";
import type { Job } from "../job/job.ts";
import { keepText } from "../ledger/blobs.ts";
import { redactor } from "../ledger/redact.ts";
import type { Plan } from "../model/plan.ts";
import { refuseContradiction } from "../package/contract-rules.ts";
import { showCommand } from "../plugin/command-line.ts";
import type { Gate, Runner } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import { matcher } from "../protect/globs.ts";
import { inferRules } from "../protect/infer.ts";
import type { BaseFiles } from "../protect/protection.ts";
import { Refusal } from "../refusal.ts";
import { portable } from "../remote/portable.ts";
import type { FileTree } from "../workspace/file-tree.ts";
import { withoutHeldOut } from "../workspace/recorded.ts";
import { baseFilesOf } from "../workspace/source.ts";
import type { Store } from "../workspace/store.ts";
import type { Storeroom } from "../workspace/storeroom.ts";
import { autoRunOf } from "./auto-run.ts";
import type { Engine } from "./engine.ts";
import { hintsOn } from "./hints.ts";
import { chooseReviewers, recordOfReviewers } from "./reviewers.ts";
import { refuseSecrets } from "./terms.ts";

export interface Draft {
  gate: Built<Gate>;
  reviewers: Built<Runner>[];
  /** The base as the worker will know it. */
  baseFiles: BaseFiles;
  hints: string[];
  /** All of the plan but what names stored objects. */
  outline: Omit<Plan, "base" | "task" | "memory" | "package">;
  /** Stores the base, the package and the task in a new run's folder. */
  lay(room: Storeroom): { plan: Plan; base: FileTree; store: Store };
}

export async function draftPlan(engine: Engine, given: Job, redact = false): Promise<Draft> {
  const { job, notes } = engine.remote ? portable(given) : { job: given, notes: [] };
  const { source, fences } = job;
  if (Buffer.byteLength(job.task) > TASK_BYTES)
    throw new Refusal("the task is over 4 MB. Put the bulk of it in a file, and name that file in the task.");
  const surroundings = { env: engine.env, packageDir: job.package?.dir, inputs: job.package?.inputs ?? {} };
  const gate = await engine.registry.gate(job.gate, surroundings);
  const reviewers = await chooseReviewers(engine, gate, surroundings);
  if (job.contract) refuseContradiction(job.contract, gate, job.setup);
  const contract = job.contract?.terms;
  for (const recorded of [gate.spec, job.setup, contract ?? null]) refuseSecrets(engine, recorded);

  const idle = fences.heldOut.find((glob) => !source.files.tree.find(matcher([glob])));
  if (idle !== undefined)
    throw new Refusal(`the held-out pattern ${idle} matches no file. Files that git ignores do not count.`);
  const baseFiles = baseFilesOf(source, withoutHeldOut(source.files.tree, fences.heldOut));
  const { commands = [], protects = [] } = reliedOn(gate.made, job);
  const { laterCommands = [] } = job;
  const autoRun = autoRunOf(engine, job);
  const infer = (all: typeof commands) =>
    inferRules({ commands: all, protects: [...protects, ...foldersOnPath(engine, job)] }, baseFiles, autoRun);
  const { rules, hints: ofAll } = await infer([...commands, ...laterCommands]);
  // A hint speaks of the gate, which does not run the commands that come later in a graph.
  const hints = ofAll.length > 0 && laterCommands.length > 0 ? (await infer(commands)).hints : ofAll;

  const outline: Draft["outline"] = {
    name: job.name,
    repository: job.repository,
    gate: { spec: gate.spec, label: gate.made.label, plugins: gate.plugins },
    reviewers: recordOfReviewers(reviewers),
    contract,
    plugins: job.plugins,
    protection: {
      rules,
      forbid: [...fences.forbid],
      allow: [...fences.allow],
      scope: [...fences.scope],
      writes: contract?.authority.writes,
    },
    held_out: [...fences.heldOut],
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
  function lay(room: Storeroom) {
    const { dir, store } = room;
    const base = room.takeBase(source);
    const keep = (text: string) => keepText(dir, redactor(engine.env)(text));
    const freeze = ({ files, ...rest }: NonNullable<Job["package"]>) => ({
      ...rest,
      tree: store.putTree(room.take(files)),
    });
    const stored = {
      base: store.putTree(base),
      task: keep(job.task),
      memory: keep(job.memory),
      package: job.package && freeze(job.package),
    };
    return { plan: { ...outline, ...stored }, base, store };
  }
  return { gate, reviewers, baseFiles, hints: [...hints, ...hintsOn(job), ...notes], outline, lay };
}

/** What a verdict depends on, the setup command included, as it would read from the top of the tree. */
export function reliedOn(
  gate: Pick<Gate, "commands" | "protects">,
  { setup, repository }: Pick<Plan, "setup" | "repository">,
): Pick<Gate, "commands" | "protects"> {
  const { protects = [] } = gate;
  const commands = [...(gate.commands ?? []), ...(setup ? [setup] : [])];
  const subfolder = repository?.subfolder;
  if (!subfolder) return { commands, protects };
  return {
    commands: commands.map((argv) => ["sh", "-c", `cd ${showCommand([subfolder])} && exec "$@"`, "sh", ...argv]),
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
        folder && !folder.includes("node_modules") && !source.lent.some((loan) => isWithin(loan.path, folder)),
    )
    .map((folder) => `/${folder}`);
}
