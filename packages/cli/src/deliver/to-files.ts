// `bl apply`, and `--to`.
import { mkdirSync, realpathSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { inline, someOf } from "@bounded-loops/core/internal/model";
import {
  type AppliedToFiles,
  type ApplyRecovery,
  applyToFiles,
  applyToFolder,
  CheckFailed,
  Conflict,
  type MergedCheck,
  type MergedTree,
} from "@bounded-loops/core/internal/runs";
import { CATALOG_DIR, unpackedDir } from "../catalog.ts";
import { interruption } from "../interruption.ts";
import { refuseUnlessEmpty } from "../save.ts";
import { type Line, oneLine, printError, printTo, printWarning, styled } from "../terminal/print.ts";
import { detailOf } from "../terminal/result.ts";
import type { Delivered, Taking } from "./taking.ts";

const shown = (file: string) => inline(path.relative(".", file));

export function onRecovered({ undone, rescued }: ApplyRecovery): void {
  if (undone !== undefined)
    printTo(process.stderr, `An earlier bl apply ${undone} was cut short, and has been undone.`);
  for (const copy of rescued) printWarning(`a file changed during an apply. Its other version is ${shown(copy)}`);
}

export async function toFolder(taking: Taking, dir: string): Promise<Delivered> {
  const { project, result, options, mark } = taking;
  refuseUnlessEmpty(dir);
  mkdirSync(dir, { recursive: true });
  const applied = await applyToFolder(project, result, dir, {
    node: options.node,
    signal: interruption(),
    onRecovered,
  });
  if (applied.written.length > 0) mark({ to: "folder", dir: realpathSync(dir) });
  const lines = applied.written.map((file) => `wrote   ${shown(file)}`);
  const nothing = result.work.length > 0 ? "The run only deleted files." : "The run changed nothing.";
  return { document: applied, lines: lines.length > 0 ? lines : [nothing] };
}

export async function toFiles(taking: Taking): Promise<Delivered> {
  const { project, result, options, mark } = taking;
  const signal = interruption();
  async function check(merged: MergedTree) {
    const { checkResult } = await import("./check.ts");
    return checkResult(project, result, merged, { ...options, signal }).catch((error: unknown) => {
      throw signal.aborted ? new Refusal(`nothing was written: ${signal.reason}`) : error;
    });
  }
  try {
    const { checks, ...applied } = await applyToFiles(project, result, {
      node: options.node,
      readOnly: [CATALOG_DIR, unpackedDir(project)],
      // Unfinished work has not passed, so no pass can be asked of it here.
      check: options.check !== false && result.isFinished ? check : undefined,
      signal,
      onRecovered,
    });
    if (result.work.length > 0) mark({ to: "files" });
    return { document: { ...applied, checks: checks.map(briefly) }, lines: describe(taking, { ...applied, checks }) };
  } catch (error) {
    if (error instanceof Conflict) return refuseConflict(taking, error);
    if (error instanceof CheckFailed) return refuseFailure(taking, error);
    throw error;
  }
}

const briefly = ({ gate, verdict: { status, summary }, failsWithout }: MergedCheck) => ({
  gate,
  status,
  summary,
  fails_without_result: failsWithout,
});

function describe({ result }: Taking, applied: AppliedToFiles): Line[] {
  const { written, deleted, backups, skipped, checks, install } = applied;
  const merged = new Set(applied.merged);
  return [
    ...written.map((file) => `${merged.has(file) ? "merged " : "wrote  "} ${shown(file)}`),
    ...deleted.map((file) => `deleted ${shown(file)}`),
    ...checks.map(({ gate, verdict }) => oneLine(`${gate} passes on your files with the result: ${verdict.summary}`)),
    ...checks.flatMap(({ verdict: { set_aside = [] } }) =>
      set_aside.length > 0 ? `Set aside, since they fail without the result too: ${someOf(set_aside)}` : [],
    ),
    ...(merged.size > 0 && checks.length === 0 ? [styled("yellow", "No gate has judged the merged files.")] : []),
    ...backups.map(
      ({ file, copy }) => `git could not restore ${shown(file)}, so a copy of it is kept in ${shown(copy)}`,
    ),
    ...(applied.notes ?? []).map((note) => styled("yellow", inline(note))),
    ...skipped.map(
      (file) =>
        `skipped ${inline(file)}, which is not one of your files; bl apply ${result.argument} --to DIR writes it`,
    ),
    ...(install
      ? [
          styled(
            "yellow",
            `The dependencies in ${someOf(install.files)} have changed. Install them${install.command ? `: ${install.command}` : "."}`,
          ),
        ]
      : []),
    ...(written.length + deleted.length > 0
      ? []
      : [result.work.length > 0 ? "Your files hold the result already." : "The run changed nothing."]),
  ];
}

function refuseConflict({ result, earlier }: Taking, { message, files }: Conflict): Delivered {
  const flag = result.work.some(({ run }) => run.state.plan.repository) ? "--branch NAME" : "--to DIR";
  const before = earlier.some(({ to }) => to === "files") ? " This result was applied to them once before." : "";
  printError(`${message}.${before} To keep both, use: bl apply ${result.argument} ${flag}`);
  return { document: { status: "CONFLICT", reason: message, conflicts: files }, lines: [], failed: true };
}

function refuseFailure({ result }: Taking, { message, check, install }: CheckFailed): Delivered {
  printError(message);
  printTo(
    process.stderr,
    ...detailOf(check.verdict, { package: null }, 10),
    ...(check.failsWithout ? ["Those tests fail without the result too, so the cause is in your own edits."] : []),
    ...(install ? [`The result changes the dependencies in ${someOf(install.files)}, which may need installing.`] : []),
    `To write it all the same: bl apply ${result.argument} --no-check`,
    `To keep it apart: bl apply ${result.argument} --branch NAME`,
  );
  const status = check.verdict.status.toUpperCase();
  return { document: { status, reason: message, checks: [briefly(check)], install }, lines: [], failed: true };
}
