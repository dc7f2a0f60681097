import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { compileFunction } from "node:vm";
import type { Finding, Unverified, Verdict } from "@bounded-loops/core";
import { transform } from "sucrase";
import * as kit from "../index.ts";
import { keepFiles } from "../keep/files.ts";
import { madeReadable } from "../keep/readable.ts";
import { MAX_FINDINGS } from "../limits.ts";
import { anyFile } from "../repair/any-file.ts";
import { reviewFile, textIn } from "../repair/review.ts";
import type { RunRequest } from "../run-code/request.ts";
import { groupBy, wordsOf } from "../values/words.ts";
import type { Checked, Checker } from "./checker.ts";
import { RulePass } from "./pass.ts";
import { headerProblem } from "./settings.ts";
import { type CheckSubject, withFile } from "./tree.ts";

const FIX_FIRST =
  "Put back every word and number, and fix only its punctuation or header. If faults remain, report a blocker: " +
  "a person has to fix the file, or apply the readable one, before they can be repaired.";

/** A pass holds only once its `requests` have been run. */
export type CheckerVerdict = Verdict & { requests?: RunRequest[] };

/** Runs the checker in the file `module`, or with none only the rule for repairs. One that cannot be loaded, or that throws, gives an error. */
export async function judge(module: string | undefined, subject: CheckSubject): Promise<CheckerVerdict> {
  try {
    if (module) return await verdictOf(loadChecker(module), subject);
    const verdict = await verdictOf(anyFile(Object.keys(subject.ports)), subject);
    return verdict.status === "pass" ? { status: "pass", summary: "", unverified: verdict.unverified } : verdict;
  } catch (error) {
    const [why, output] = error instanceof Error ? [error.message, error.stack] : [String(error)];
    return { status: "error", summary: `the checker crashed: ${why.split("\n")[0]}`, output };
  }
}

/** `fixed` has the files of the base that could not be read until they were given the worker's fix, unlike `original`. */
async function verdictOf(
  checker: Checker,
  subject: CheckSubject,
  fixed: string[] = [],
  original = subject.base,
): Promise<CheckerVerdict> {
  const now = new RulePass(subject, subject.now);
  const checked = await now.run(checker);
  const [fault] = [...now.faults, ...now.basePass().faults];
  if (fault) {
    const where = `${fault.file}${fault.line ? `:${fault.line}` : ""}`;
    return { status: "error", summary: `cannot judge by ${where}: ${fault.message}` };
  }
  const asked = new Set([...now.columns, ...now.basePass().columns]);
  // A rule that ended early may not have asked for all of its tables.
  const misnamed = headerProblem(subject.settings, asked);
  if (misnamed && checked) return { status: "error", summary: misnamed };
  if (misnamed) now.findings.push({ id: "columns", message: misnamed });
  const unverified: Unverified[][] = [];
  // These say less than any other finding would, so they are given only where there is none.
  const failIfNoFindings = (id: string, message: string) => {
    const [file] = now.roots;
    if (now.findings.length === 0) now.findings.push({ id, message, ...(file && { file }) });
  };
  if (checked?.count === 0) {
    failIfNoFindings(
      "nothing-to-check",
      `Found no ${checked.many} to check. Give a file that has them, or put them back.`,
    );
  }
  if (checked && subject.changed.length > 0) {
    const base = new RulePass(subject, subject.base, now.basePass());
    const before = await base.run(checker);
    if (before) await keepFiles(base, now, subject.changed);
    else if (base.unreadable) {
      const {
        origin: { path },
        message,
        line,
      } = base.unreadable;
      const text = fixed.includes(path) ? undefined : await madeReadable(base, now, base.unreadable);
      if (text !== undefined)
        return verdictOf(checker, { ...subject, base: withFile(subject.base, path, text) }, [...fixed, path], original);
      const why = `The original could not be read${line ? ` at line ${line}` : ""} (${message.split(/\.(?: |$)/)[0]})`;
      now.open(path).fail("beyond-mending", `${why}, and more has changed than makes it readable. ${FIX_FIRST}`);
    }
    if (before && checked.count < before.count && !base.mayShrink) {
      const fewer = `There were ${before.count} ${checked.many} to check, and now there are ${checked.count}.`;
      failIfNoFindings("fewer-to-check", `${fewer} Put the others back: hiding one from the check is not a fix.`);
    }
    if (now.findings.length === 0) {
      for (const path of subject.changed) unverified.push(await reviewFile(base, now, path));
      for (const path of fixed)
        unverified.push(await reviewMadeReadable(checker, { ...subject, base: original }, base, now, path));
    }
  }
  const verdict = summarize(checked, distinct(now.findings));
  const open = unverified.flat();
  if (verdict.status !== "pass") return verdict;
  return {
    ...verdict,
    ...(open.length > 0 && { unverified: open }),
    ...(now.requests[0] && { requests: now.requests }),
  };
}

/** The edits that made a file readable. New punctuation needs nobody, except in a table, where it decides the column. */
async function reviewMadeReadable(
  checker: Checker,
  subject: CheckSubject,
  readable: RulePass,
  now: RulePass,
  path: string,
) {
  const [from, to] = [new RulePass(subject, subject.base), new RulePass(subject, readable.tree)];
  const [before, after] = [from, to].map((pass) => wordsOf(textIn(pass, path) ?? "").join(" "));
  const { readings, origin } = readable.open(path);
  if (before === after && ![...readings.keys()].some((format) => format.startsWith("table"))) return [];
  // A new file has the evidence that the rule gives on the base, before it stops for want of that file.
  if (!subject.base.has(path)) await from.run(checker);
  from.open(path).origin.unquoted = origin.unquoted;
  const unverified = await reviewFile(from, to, path);
  now.findings.push(...to.findings);
  return unverified;
}

/** Drops repeats, puts findings in the order of their files, and gives each an id of its own. */
function distinct(findings: Finding[]): Finding[] {
  const once = [...groupBy(findings, (finding) => JSON.stringify(finding)).values()].map(([first]) => first);
  return [...groupBy(once, ({ file, id }) => `${file}:${id}`)]
    .flatMap(([id, group]) => group.map((finding, index) => ({ ...finding, id: index ? `${id}#${index + 1}` : id })))
    .sort((a, b) => (a.file ?? "").localeCompare(b.file ?? "", "en") || (a.line ?? 0) - (b.line ?? 0));
}

function summarize(checked: Checked | undefined, findings: Finding[]): Verdict {
  const among = checked?.count ? ` in ${checked.count} ${checked.count === 1 ? checked.one : checked.many}` : "";
  if (checked && findings.length === 0)
    return { status: "pass", summary: `no problems${among}`, checked: checked.count };
  const problems = `${findings.length} ${findings.length === 1 ? "problem" : "problems"}${among}`;
  const summary = findings.length > MAX_FINDINGS ? `${problems}; the first ${MAX_FINDINGS} are listed` : problems;
  return { status: "fail", summary, findings: findings.slice(0, MAX_FINDINGS) };
}

const KIT = "@bounded-loops/kit";

/**
 * Loads a checker and the files beside it that it imports. Node 20 runs no TypeScript and a loop has no node_modules,
 * so each file is turned into a function, line for line, and handed this copy of the kit.
 */
function loadChecker(entry: string): Checker {
  const loaded = new Map<string, Record<string, unknown>>();

  function load(filename: string): Record<string, unknown> {
    const known = loaded.get(filename);
    if (known) return known;
    const exports = {};
    loaded.set(filename, exports);
    const importFrom = (name: string): unknown => {
      if (name === KIT) return kit;
      if (name.startsWith("node:")) return createRequire(filename)(name);
      if (name.startsWith("./") || name.startsWith("../")) return load(path.resolve(path.dirname(filename), name));
      throw new Error(
        `${path.basename(filename)} imports "${name}", but only "${KIT}", node: modules and its own files are there`,
      );
    };
    const { code } = transform(readFileSync(filename, "utf8"), {
      transforms: ["typescript", "imports"],
      disableESTransforms: true,
      filePath: filename,
    });
    compileFunction(code, ["exports", "require"], { filename })(exports, importFrom);
    return exports;
  }

  const checker = load(entry).default;
  if (typeof checker === "function") return checker as Checker;
  throw new Error(`${path.basename(entry)} must \`export default defineChecker(...)\``);
}
