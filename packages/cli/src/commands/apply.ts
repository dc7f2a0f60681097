import { Refusal, showCommand } from "@bounded-loops/core";
import { inline, someOf } from "@bounded-loops/core/internal/model";
import {
  appliedOf,
  markApplied,
  recoverApply,
  refuseIfRepositoryIsGone,
  refuseUnlessVerified,
  resultOfRun,
  runArgument,
} from "@bounded-loops/core/internal/runs";
import { messageOf } from "@bounded-loops/core/internal/system";
import { locateExport, warnOfMissing, withExportedResult } from "../deliver/open-result.ts";
import type { ApplyOptions, Delivered, Taking } from "../deliver/taking.ts";
import { onRecovered, toFiles, toFolder } from "../deliver/to-files.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { locateRun, projectFor } from "../locate.ts";
import { describeLeftOut, loopsOf } from "../terminal/evidence.ts";
import { type Line, printJson, printResult, printWarning } from "../terminal/print.ts";
import { largeFilesNote } from "../terminal/result.ts";

export async function apply(given: string | undefined, options: ApplyOptions): Promise<ExitCode> {
  if (options.message !== undefined && options.branch === undefined && !options.pr)
    throw new Refusal("--message is for a commit. Add --branch NAME or --pr.");
  if (options.message?.trim() === "")
    throw new Refusal("--message is empty. Give the commit's subject, or leave it out.");
  // Recover first, so that files are not left half changed even if this run cannot be found or applied.
  await recoverApply(projectFor(options), { onRecovered });
  const exported = locateExport(given, options);
  return exported ? applyExport(exported, options) : applyRun(given, options);
}

async function applyRun(given: string | undefined, options: ApplyOptions): Promise<ExitCode> {
  const { run, project } = locateRun(given, options, true);
  await recoverApply(project, { onRecovered });
  refuseUnlessVerified(project, run, options);
  const { node } = options;
  const result = resultOfRun(project, run, node);
  for (const { run: work } of options.to === undefined ? result.work : [])
    refuseIfRepositoryIsGone(work.state.plan, project.root, result.id);
  warnOfMissing(result.missing, runArgument(run));

  const mark: Taking["mark"] = (where) => {
    try {
      markApplied(run, { ...where, node });
    } catch (error) {
      printWarning(`the run could not be marked as applied: ${messageOf(error)}`);
    }
  };
  const earlier = appliedOf(run)?.filter((each) => each.node === node) ?? [];
  const leftOut = loopsOf(run).flatMap(({ state }) => Array.from(state.leftOut, ([path, why]) => ({ path, why })));
  const others = result.loops.flatMap((loop) => (node === undefined || loop.node === node ? [] : (loop.node ?? [])));
  return take({ project, result, options, earlier, mark }, { left_out: leftOut.length > 0 ? leftOut : undefined }, [
    ...(others.length > 0 ? [`That includes the edits of ${someOf(others)}, which ${node} builds on.`] : []),
    ...largeFilesNote(run),
    ...loopsOf(run).flatMap(describeLeftOut),
  ]);
}

function applyExport(exported: NonNullable<ReturnType<typeof locateExport>>, options: ApplyOptions): Promise<ExitCode> {
  const { id, status, reason } = exported.statement.predicate.run;
  if (options.node !== undefined) throw new Refusal("an exported receipt is applied whole. Leave out --node.");
  if (status !== "DONE" && !options.unfinished)
    throw new Refusal(
      `run ${inline(id)} is ${status} (${inline(reason)}), not DONE. To take its work all the same: ${showCommand(["bl", "apply", exported.file, "--unfinished"])}`,
    );
  return withExportedResult(exported, options, (result, project) => {
    warnOfMissing(result.missing);
    return take({ project, result, options, earlier: [], mark() {} }, {}, []);
  });
}

async function take(taking: Taking, about: object, notes: Line[]): Promise<ExitCode> {
  const { result, options } = taking;
  const { document, lines, failed } = await deliver(taking);
  const missing = result.missing.length > 0 ? result.missing : undefined;
  const whole = { subcommand: "apply", run_id: result.id, ...about, missing, ...document };
  if (!failed) printResult(options, whole, () => [...lines, ...notes]);
  else if (options.json) printJson(whole);
  return failed ? EXIT.failed : EXIT.done;
}

async function deliver(taking: Taking): Promise<Delivered> {
  const { to, branch, pr } = taking.options;
  if (to !== undefined) return toFolder(taking, to);
  if (taking.result.work.length === 0 || (branch === undefined && !pr)) return toFiles(taking);
  const { toBranch, toPullRequest } = await import("../deliver/to-branch.ts");
  return branch === undefined || pr ? toPullRequest(taking) : toBranch(taking, branch);
}
