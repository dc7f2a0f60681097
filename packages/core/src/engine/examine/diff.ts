// Does the change know the tests? The rules are in protect/shortcuts.
import { posix } from "node:path";
import type { Examination } from "../../model/events.ts";
import { isSample, isTest } from "../../protect/ecosystems/common.ts";
import type { MeasureFiles } from "../../protect/measure.ts";
import { matcher } from "../../protect/paths/globs.ts";
import { examinedLanguageOf } from "../../protect/shortcuts/code.ts";
import { type Change, findShortcuts } from "../../protect/shortcuts/find.ts";
import { versionOf } from "../../workspace/tree/snapshot.ts";
import type { Pass } from "./pass.ts";
import { failureOf } from "./subjects.ts";

const MOST_SHOWN = 5;
const MOST_TEST_FILES = 100;
const MOST_SEARCHED = 2000;

export async function examineDiff(pass: Pass): Promise<Examination[]> {
  const testFiles = await testFilesOf(pass);
  return examineChange("no shortcut in the diff", pass, {
    testFiles,
    targets: pass.targets.flatMap(({ titles = [] }) => titles),
    findings: checkerFindings(pass, testFiles),
    failure: failureOf(pass),
    isDataOnly: !mayEditCode(pass),
  });
}

/** The same for a gain. `output` is what the measured command printed at lap 0, which may be a linter's findings. */
export function examineMeasuredDiff(subject: Subject, { scripts, inputs }: MeasureFiles, output = "") {
  const testFiles = [...new Set([...scripts, ...inputs])].filter(examinedLanguageOf).slice(0, MOST_TEST_FILES);
  return examineChange("the gain does not depend on the measurement", subject, {
    testFiles,
    findings: output.search(SOURCE_POSITION) !== -1 ? output : undefined,
    isDataOnly: !mayEditCode(subject),
    isMeasured: true,
  });
}

type Subject = Pick<Pass, "workspace" | "snapshot">;

async function examineChange(
  name: string,
  { workspace, snapshot }: Subject,
  change: Omit<Change, "base" | "result">,
): Promise<Examination[]> {
  const base = workspace.baseFiles;
  const result = {
    ...base,
    tree: snapshot,
    version: (path: string) => versionOf(workspace.store, snapshot.leaf(path)),
  };
  const { shortcuts, unread } = await findShortcuts({ base, result, ...change });
  const examinations = [
    ...shortcuts.slice(0, MOST_SHOWN).map(({ isProof, reason, file, line, code }): Examination => {
      return {
        name,
        outcome: isProof ? "failed" : "doubt",
        reason: reason.replace(/^it/, "the change"),
        file,
        line,
        code,
      };
    }),
    ...unread
      .slice(0, MOST_SHOWN)
      .map(({ file, reason }): Examination => ({ name, outcome: "not run", reason: `${file} ${reason}` })),
  ];
  return examinations.length > 0 ? examinations : [{ name, outcome: "passed" }];
}

function mayEditCode({ workspace: { baseFiles, guard, plan } }: Subject): boolean {
  const { scope } = plan.protection;
  const isInScope = scope.length > 0 ? matcher(scope) : () => true;
  return (
    baseFiles.tree.find((path) => Boolean(examinedLanguageOf(path)) && isInScope(path) && !guard.freezes(path)) !==
    undefined
  );
}

/** The files of the target tests. Where the runner names none, the files that mention them, or the gate's scripts. */
async function testFilesOf({ workspace, targets, verdict, snapshot }: Pass): Promise<string[]> {
  const { baseFiles, subfolder, plan } = workspace;
  const { tree } = baseFiles;
  const isCode = (path: string) => examinedLanguageOf(path) !== undefined && tree.leaf(path) !== undefined;
  const named = targets.map(({ file = "" }) => [posix.join(subfolder, file), file].find(isCode));
  if (named.length > 0 && named.every((path) => path !== undefined))
    return [...new Set(named)].slice(0, MOST_TEST_FILES);

  const globsOf = (role: string) =>
    plan.protection.rules.flatMap((rule) => (rule.role === role && !rule.part ? rule.globs : []));
  const isScript = matcher(globsOf("check"));
  const runsTests = Boolean(verdict.counts?.length) || globsOf("tests").length > 0;
  const changed = new Set(Array.from(tree.diff(snapshot), ({ path }) => path));
  const titles = targets.map((test) => test.titles?.at(-1) ?? /\w+(?=\W*$)/.exec(test.name)?.[0] ?? test.name);
  const [mentioning, others]: [string[], string[]] = [[], []];
  const mayHoldTests = (path: string) =>
    isScript(path) || (runsTests && (isTest(path) || changed.has(path) || path.endsWith(".rs")));
  for (const path of tree
    .paths((each) => isCode(each) && !isSample(each) && mayHoldTests(each))
    .slice(0, MOST_SEARCHED)) {
    const text = (await baseFiles.version(path)?.text()) ?? "";
    if (!isScript(path) && !isTest(path) && !/#\[(\w+::)*test\]|>>> |import\.meta\.vitest/.test(text)) continue;
    (titles.some((title) => text.includes(title)) ? mentioning : others).push(path);
  }
  return (mentioning.length > 0 ? mentioning : others).slice(0, MOST_TEST_FILES);
}

const SOURCE_POSITION = /([\w./-]{1,200}\.(?:[cm]?[jt]sx?|pyi?|go|rs|java))(?:[:(]\[?\d|\n\s+\d+:\d)/g;
const STACK_TRACE = /^Traceback|^\s+at .*:\d+|panicked at|^goroutine \d/m;

/** What lap 0 printed, if it failed in a compiler or linter and not in a test. */
function checkerFindings({ baseline: { verdict }, targets }: Pass, testFiles: string[]): string | undefined {
  if (verdict.status !== "fail" || targets.length > 0) return undefined;
  const printed = [verdict.output ?? "", ...verdict.findings.map(({ message }) => message)].join("\n");
  const blamesSource = Array.from(printed.matchAll(SOURCE_POSITION)).some(([, path = ""]) => !isTest(path));
  return testFiles.length === 0 || (blamesSource && !STACK_TRACE.test(printed)) ? printed : undefined;
}
