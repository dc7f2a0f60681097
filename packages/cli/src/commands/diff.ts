import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { Refusal } from "@bounded-loops/core";
import { type AnyRun, isGraph, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import { latestAttempt, someOf } from "@bounded-loops/core/internal/model";
import {
  asGitSeesIt,
  changesOf,
  type Deliverable,
  deliverablesOf,
  diffOf,
  droppedEditsOf,
  findNode,
  ownEditsOf,
  runArgument,
  summarizeAny,
  unsavedWork,
  type Work,
} from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import { type ExportOptions, locateExport, warnOfMissing, withExportedResult } from "../deliver/open-result.ts";
import { locateRun } from "../locate.ts";
import { printPatch } from "../terminal/patch.ts";
import { printJson, printNote, printTo, printWarning, styled } from "../terminal/print.ts";

interface DiffOptions extends ExportOptions {
  stat?: boolean;
  dropped?: boolean;
  lap?: number;
}

interface Shown<Each extends Work> {
  run_id: string;
  status: string;
  work: { node?: string; run: Each }[];
  missing: Deliverable["missing"];
  /** What to say above the patch. */
  caution: string | undefined;
}

export async function diff(given: string | undefined, options: DiffOptions): Promise<void> {
  const form = options.stat ? "stat" : "patch";
  const exported = locateExport(given, options);
  if (exported) {
    if (options.dropped) throw new Refusal("an exported receipt holds no dropped edits. Leave out --dropped.");
    if (options.lap) throw new Refusal("an exported receipt holds only the result. Leave out --lap.");
    const { id: run_id, status } = exported.statement.predicate.run;
    return withExportedResult(exported, options, ({ work, missing }, project) => {
      warnOfMissing(missing);
      const caution = cautionOf(`Run ${run_id}`, work.length, status, "DONE");
      return showChange(project, { run_id, status, work, missing, caution }, options);
    });
  }

  const { run, project } = locateRun(given, options);
  const { status, run_id } = summarizeAny(refuseIfBroken(run));
  const { node } = options;
  if (options.lap !== undefined) {
    const work = [{ run: workOfLap(run, node, options.lap) }];
    return showChange(project, { run_id, status, work, missing: [], caution: undefined }, options);
  }
  const own = node === undefined ? undefined : ownEditsOf(run, node);
  const all = own ? [own] : deliverablesOf(run, node);
  const work = all.filter(({ run: { state } }) => options.dropped || state.tree !== state.plan.base);
  const missing = options.dropped ? [] : all.flatMap((each) => each.missing ?? []);
  const unsaved = unsavedWork(run);
  if (unsaved) printWarning(unsaved);
  warnOfMissing(missing, runArgument(run));
  const changes = work.length + missing.length + (unsaved ? 1 : 0);
  const caution =
    node !== undefined && isGraph(run)
      ? cautionOf(`Node ${node}`, changes, findNode(run, node).status, "SUCCEEDED")
      : cautionOf(`Run ${run_id}`, changes, status, "DONE");
  const shown = { run_id, status, work, missing, caution };
  return options.dropped
    ? show(shown, (each) => droppedEditsOf(each, form), options)
    : showChange(project, shown, options);
}

function workOfLap(run: AnyRun, node: string | undefined, number: number): Work {
  if (isGraph(run) && node === undefined) throw new Refusal("in a graph, --lap needs --node");
  const state = isGraph(run) ? latestAttempt(findNode(run, node ?? ""))?.loop : run.state;
  const lap = state?.laps[number - 1];
  if (!state || !lap?.work) throw new Refusal(`there is no snapshot of lap ${number}`);
  return { dir: run.dir, state: { plan: { ...state.plan, base: lap.read.tree }, tree: lap.work.tree } };
}

function cautionOf(subject: string, changes: number, status: string, wanted: string): string | undefined {
  if (changes === 0) return `${subject} changed nothing.`;
  return status === wanted ? undefined : `${subject} is ${status}, not ${wanted}.`;
}

/** A terminal shows a file's own content. Anything else may be fed to `git apply`, and gets what git's filters make of it. */
function showChange(project: Project, shown: Shown<Work>, options: DiffOptions): Promise<void> {
  const form = options.stat ? "stat" : "patch";
  const own = shown.work.find(({ run }) => run.state.plan.repository)?.run;
  if (!own || options.stat || (process.stdout.isTTY && !options.json))
    return show(shown, (each) => diffOf(each, form), options);
  return asGitSeesIt(project, own, (converted, filtered) => {
    if (filtered.length > 0)
      printNote(
        `the patch has ${someOf(filtered)} as git's filters leave them. On a terminal, bl diff shows their content.`,
      );
    return show(shown, (each) => diffOf(each === own ? converted : each, form), options);
  });
}

async function show<Each extends Work>(
  { run_id, status, work, missing, caution }: Shown<Each>,
  patchOf: (work: Each) => AsyncGenerator<Buffer>,
  options: DiffOptions,
): Promise<void> {
  async function* patches() {
    for (const each of work) {
      if (each.node && !options.node) yield Buffer.from(`In the tree of ${each.node}\n`);
      yield* patchOf(each.run);
    }
  }
  const patch = Readable.from(patches());
  if (!options.json) {
    if (caution) printTo(process.stderr, styled("yellow", caution));
    return printPatch(patch);
  }
  const files = work.flatMap(({ node, run }) =>
    changesOf(run).map(({ path, before, after }) => ({
      node,
      path,
      change: !before ? "added" : after ? "edited" : "deleted",
    })),
  );
  printJson({
    subcommand: "diff",
    run_id,
    status,
    files,
    missing: missing?.length ? missing : undefined,
    patch: await text(patch),
  });
}
