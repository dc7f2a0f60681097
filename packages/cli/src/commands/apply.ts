import { mkdirSync, realpathSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { inline } from "@bounded-loops/core/internal/model";
import {
  type ApplyRecovery,
  applyRun,
  applyToBranch,
  Conflict,
  changesOf,
  commitsOf,
  deliverablesOf,
  destinationOf,
  type Placed,
  recoverApply,
  refuseIfRepositoryIsGone,
  refuseUnlessVerified,
} from "@bounded-loops/core/internal/runs";
import { withScratch } from "@bounded-loops/core/internal/workspace";
import { CATALOG_DIR, unpackedDir } from "../catalog.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { interruption } from "../interruption.ts";
import { type CommonOptions, locateRun, projectFor } from "../locate.ts";
import { refuseUnlessEmpty } from "../save.ts";
import { describeLeftOut, loopsOf } from "../terminal/evidence.ts";
import { printError, printJson, printResult, printTo, printWarning } from "../terminal/print.ts";
import { largeFilesNote } from "../terminal/result.ts";

interface ApplyOptions extends CommonOptions {
  branch?: string;
  to?: string;
  node?: string;
  unfinished?: boolean;
}

const shown = (file: string) => inline(path.relative(".", file));

function onRecovered({ undone, rescued }: ApplyRecovery): void {
  if (undone !== undefined)
    printTo(process.stderr, `An earlier bl apply ${undone} was cut short, and has been undone.`);
  for (const copy of rescued) printWarning(`a file changed during an apply. Its other version is ${shown(copy)}`);
}

export async function apply(given: string | undefined, options: ApplyOptions): Promise<ExitCode> {
  // Recover first, so that files are not left half changed even if this run cannot be found or applied.
  await recoverApply(projectFor(options), { onRecovered });
  const { run, project } = locateRun(given, options, true);
  await recoverApply(project, { onRecovered });
  const { id } = run.state;
  refuseUnlessVerified(project, run, options);
  const leftOut = loopsOf(run).flatMap(({ state }) => Array.from(state.leftOut, ([path, why]) => ({ path, why })));
  const about = { subcommand: "apply", run_id: id, left_out: leftOut.length > 0 ? leftOut : undefined };
  const work = deliverablesOf(run, options.node).filter(({ run: { state } }) => state.tree !== state.plan.base);
  const onRepository = work.find(({ run: { state } }) => state.plan.repository);

  const { branch, to } = options;
  if (onRepository && to === undefined) refuseIfRepositoryIsGone(onRepository.run.state.plan, project.root, id);
  const [first] = work;
  if (branch !== undefined && first) {
    const { run: own } = onRepository ?? first;
    const made = await withScratch(project, (scratch) =>
      applyToBranch(own, commitsOf(run, own), project.root, branch, scratch),
    );
    printResult(options, { ...about, ...made }, () => [
      `Committed to the new branch ${branch}. Your files are as they were.`,
      ...loopsOf(run).flatMap(describeLeftOut),
    ]);
    return EXIT.done;
  }

  if (to !== undefined) {
    refuseUnlessEmpty(to);
    mkdirSync(to, { recursive: true });
  }
  const places = { projectRoot: project.root, readOnly: [CATALOG_DIR, unpackedDir(project)] };
  const changes = work.flatMap(({ node, run: own }) =>
    changesOf(own).flatMap((change): Placed[] => {
      const named = node && !options.node ? `${node}/${change.path}` : change.path;
      if (to === undefined)
        return [{ ...change, path: named, destination: destinationOf(own.state.plan, change.path, places) }];
      const destination = { root: realpathSync(to), relative: named };
      return change.after ? [{ ...change, path: named, before: undefined, destination }] : [];
    }),
  );
  const elsewhere = `bl apply ${id} --to DIR`;
  if (changes.length > 0 && !changes.some(({ destination }) => destination)) {
    throw new Refusal(
      `this run changed none of your own files, only the loop's sample or new ones. To get those: ${elsewhere}`,
    );
  }

  try {
    const applied = await applyRun(project, run, changes, { signal: interruption(), onRecovered });
    const list = (verb: string, files: string[]) => files.map((file) => `${verb} ${shown(file)}`);
    printResult(options, { ...about, ...applied }, () => [
      ...list("wrote  ", applied.written),
      ...list("deleted", applied.deleted),
      ...largeFilesNote(run),
      ...loopsOf(run).flatMap(describeLeftOut),
      ...applied.backups.map(
        ({ file, copy }) => `git could not restore ${shown(file)}, so a copy of it is kept in ${shown(copy)}`,
      ),
      ...applied.skipped.map(
        (treePath) => `skipped ${inline(treePath)}, which is not one of your files; ${elsewhere} writes it`,
      ),
      ...(applied.written.length + applied.deleted.length > 0
        ? []
        : [changes.length > 0 ? "Your files hold the result already." : "The run changed nothing."]),
    ]);
    return EXIT.done;
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    printError(`${error.message}. To keep both, use: ${onRepository ? `bl apply ${id} --branch NAME` : elsewhere}`);
    if (options.json) printJson({ ...about, status: "CONFLICT", reason: error.message, conflicts: error.files });
    return EXIT.failed;
  }
}
