// Brings a result into the user's files: merged with what they have changed since, and judged there first.
import { realpathSync } from "node:fs";
import path from "node:path";
import { installCommand } from "../../engine/judge/uninstalled.ts";
import { isInner } from "../../protect/paths/paths.ts";
import { showCommand } from "../../system/command-line.ts";
import { inline } from "../../system/format.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { changedDependencies } from "../../workspace/deps/manifests.ts";
import type { MergedCheck, MergedTree } from "../verify/check-merged.ts";
import { type Applied, type ApplyOptions, asOnlyApply, writeChanges } from "./apply.ts";
import { deliveriesOf, type Placed } from "./deliveries.ts";
import { destinationOf } from "./destination.ts";
import { changesOf, type Work } from "./diff.ts";
import { type Merge, withMerge } from "./merge-checkout.ts";
import { restoreFormats } from "./restore-formats.ts";
import type { Result } from "./result.ts";

interface FilesOptions extends ApplyOptions {
  /** Folders that hold packages which are not the user's to change. */
  readOnly: readonly string[];
  /** Runs the result's gates. Without it, a merge is written unjudged. */
  check?(merged: MergedTree): Promise<MergedCheck[]>;
}

export interface AppliedToFiles extends Applied {
  /** Those of the written files that hold edits of the user's too. */
  merged: string[];
  /** Empty unless the checkout had moved. */
  checks: MergedCheck[];
  install?: Install;
  /** What became of a workbook's formulas. */
  notes?: string[];
}

/** The files that now ask for other dependencies, and the usual command to install those. */
interface Install {
  files: string[];
  command?: string;
}

/** A gate does not pass on the user's files with the result. */
export class CheckFailed extends Error {
  readonly check: MergedCheck;
  readonly install: Install | undefined;
  constructor(check: MergedCheck, install: Install | undefined) {
    const how = check.verdict.status === "fail" ? "fails on" : "could not judge";
    super(
      `${inline(check.gate)} ${how} your files with the result, so nothing was written: ${inline(check.verdict.summary)}`,
    );
    this.check = check;
    this.install = install;
  }
}

export function applyToFiles(
  project: Project,
  result: Result,
  options: FilesOptions & { node?: string },
): Promise<AppliedToFiles> {
  const places = { projectRoot: project.root, readOnly: options.readOnly };
  const own = result.work.find(({ run }) => run.state.plan.repository)?.run;
  const asConverted = result.work
    .filter(({ run }) => run !== own)
    .flatMap(({ node, run }) =>
      changesOf(run).map((change) => ({
        ...change,
        path: pathOf(change.path, node, options.node),
        destination: destinationOf(run.state.plan, change.path, places),
        input: Object.values(run.state.plan.package?.inputs ?? {}).find((it) => it.converted?.includes(change.path)),
      })),
    );
  if (!own && asConverted.length > 0 && !asConverted.some(({ destination }) => destination))
    throw new Refusal(
      `this run changed none of your own files, only the loop's sample or new ones. To get those: bl apply ${result.argument} --to DIR`,
    );

  return asOnlyApply(project, options, async () => {
    const { changes: ofPackages, notes } = await restoreFormats(asConverted, result.store, result.argument);
    const noted = notes.length > 0 ? { notes } : {};
    if (!own)
      return { ...(await writeChanges(project, result, ofPackages, options)), merged: [], checks: [], ...noted };
    return withMerge(project, own, options.check !== undefined, async (merge) => {
      const { store, root, unjudged } = merge;
      const placed = merge.changes.map(
        (change): Placed => ({ ...change, destination: { root, relative: change.path } }),
      );
      const changes = [...placed, ...ofPackages];
      // What is in the way of a file is found before a long check, and again as it is written.
      const isDue = unjudged !== undefined && deliveriesOf(changes).due.length > 0;
      const checks = (isDue && (await options.check?.(unjudged()))) || [];
      const install = await installFor(own, merge);
      const failed = checks.find(({ verdict }) => verdict.status !== "pass");
      if (failed) throw new CheckFailed(failed, install);
      const applied = await writeChanges(project, { ...result, store }, changes, options);
      const merged = merge.merged.map((file) => path.join(root, file));
      return { ...applied, merged, checks, install, ...noted };
    });
  });
}

/** Writes the files that the result adds or edits into an empty folder. */
export function applyToFolder(
  project: Project,
  result: Result,
  dir: string,
  options: ApplyOptions & { node?: string },
): Promise<Applied> {
  const root = realpathSync(dir);
  const changes = result.work.flatMap(({ node, run }) =>
    changesOf(run).flatMap(({ path: file, after }): Placed[] => {
      const relative = pathOf(file, node, options.node);
      return after ? [{ path: relative, before: undefined, after, destination: { root, relative } }] : [];
    }),
  );
  return asOnlyApply(project, options, () => writeChanges(project, result, changes, options));
}

/** Unless one node was chosen, a package's files go under its node's name. */
function pathOf(file: string, node: string | undefined, chosen: string | undefined): string {
  if (node === undefined || chosen !== undefined) return file;
  if (!isInner(node)) throw new Refusal(`${inline(node)} is not the name of a node`);
  return `${node}/${file}`;
}

async function installFor({ state }: Work, { store, root, before, after }: Merge): Promise<Install | undefined> {
  const files = await changedDependencies(store, before, after);
  if (files.length === 0) return undefined;
  const { setup, repository } = state.plan;
  const usual = installCommand({ checkout: root, subfolder: repository?.subfolder ?? "" }, after, files);
  const known = usual === "COMMAND" ? undefined : usual;
  return { files, command: known ?? (setup ? showCommand(setup) : undefined) };
}
