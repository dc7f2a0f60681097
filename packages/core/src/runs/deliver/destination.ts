// Where each path of a snapshot belongs among the user's own files.
import path from "node:path";
import type { Plan } from "../../model/plan.ts";
import { isFolder, isWithin } from "../../system/disk.ts";
import { Refusal } from "../../system/refusal.ts";

export interface Destination {
  /** The folder that the write has to stay inside. */
  root: string;
  relative: string;
}

interface Places {
  projectRoot: string;
  /** Folders that hold packages which are not the user's to change, such as the built-in catalog. */
  readOnly: readonly string[];
}

/** Undefined for a path that has no place: one the worker made beside a package's seed or its inputs. */
export function destinationOf(
  plan: Plan,
  treePath: string,
  { projectRoot, readOnly }: Places,
): Destination | undefined {
  if (plan.repository) return { root: path.resolve(projectRoot, plan.repository.root), relative: treePath };
  if (!plan.package) return undefined;
  const { dir, inputs } = plan.package;
  const own = Object.values(inputs).flatMap(({ path: port, file }) => (file ? { port, file } : []));
  const input = own.find(({ port }) => isWithin(port, treePath));
  if (input)
    return { root: path.dirname(input.file), relative: path.basename(input.file) + treePath.slice(input.port.length) };
  const isSeedTheirs =
    own.length === 0 && dir !== "" && isWithin(projectRoot, dir) && !readOnly.some((folder) => isWithin(folder, dir));
  return isSeedTheirs && treePath.startsWith("seed/") ? { root: dir, relative: treePath } : undefined;
}

/** A run outlives the repository that it worked on, if that was a fleet's clone. `run` is what names it in a command. */
export function refuseIfRepositoryIsGone({ repository }: Plan, projectRoot: string, run: string): void {
  const root = repository && path.resolve(projectRoot, repository.root);
  if (root && !isFolder(root))
    throw new Refusal(
      `${root}, which this run worked on, is gone. Get the patch with bl diff ${run}, or the changed files with bl apply ${run} --to DIR`,
    );
}
