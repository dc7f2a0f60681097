// Chooses the tests to examine, and finds their code.

import { posix } from "node:path";
import { type NamedTest, testsIn } from "../../model/outcomes.ts";
import { type Assertion, assertionsOfTest } from "../../mutate/assertions.ts";
import { type Declaration, declarationOf } from "../../mutate/declarations.ts";
import { DIALECTS, type TestFile } from "../../mutate/dialects.ts";
import { lineOf } from "../../mutate/edits.ts";
import { isTest } from "../../protect/ecosystems/common.ts";
import { languageOf } from "../../syntax/node.ts";
import { parse } from "../../syntax/parse.ts";
import { groupBy } from "../../system/group-by.ts";
import type { Pass } from "./pass.ts";

const MOST_TESTS = 20;
const MOST_FILES = 5;

/** One test's code, or a whole file where no test can be told from another. */
export interface Subject {
  file: TestFile;
  declaration: Declaration | undefined;
  /** As the runner names them: several if the test has parameters, and none under a check script. */
  tests: NamedTest[];
  assertions: Assertion[];
  /** The assertions on the lines that lap 0's failure points to. */
  failed: Assertion[];
}

export async function subjectsOf(pass: Pass): Promise<Subject[]> {
  const failure = failureOf(pass);
  const tests = testsOf(pass, failure);
  const pathOf = ({ file }: NamedTest) => file && posix.join(pass.workspace.subfolder, file);
  const named = [...new Set(tests.flatMap((test) => pathOf(test) ?? []))];
  const subjects: Subject[] = [];
  for (const path of (named.length > 0 ? named : scriptsOf(pass, failure)).slice(0, MOST_FILES)) {
    const file = await readTestFile(pass, path);
    if (!file) continue;
    const own = tests.filter((test) => pathOf(test) === path);
    const declarations = own.map(({ titles }) => titles && declarationOf(file.root, titles));
    const groups = [...groupBy(own, (_, at) => declarations[at]?.node).values()];
    for (const group of groups.length > 0 ? groups : [[]]) {
      const declaration = group[0] && declarations[own.indexOf(group[0])];
      const assertions = assertionsOfTest(declaration?.body ?? file.root, file.language);
      const lines = linesMentioned(failure, path);
      const failed = assertions.filter(({ node }) => lines.size > 0 && lines.has(lineOf(node)));
      subjects.push({ file, declaration, tests: group, assertions, failed });
    }
  }
  return subjects;
}

export function failureOf({ baseline: { verdict } }: Pass): string {
  const findings = verdict.status === "fail" ? verdict.findings : [];
  return [verdict.output, ...findings.map(({ message }) => message)].join("\n");
}

/** The targets, evenly sampled. Where lap 0 named none, as when it did not compile, the tests that pass now. */
function testsOf({ targets, verdict, baseline, flaky }: Pass, failure: string): NamedTest[] {
  const hadRun = baseline.verdict.counts?.some(({ total, failed }) => total > failed);
  const passed = targets.length > 0 ? [] : testsIn(verdict, "passed");
  const mentioned = passed.filter(({ file }) => file && failure.includes(posix.basename(file)));
  const all = [...targets, ...(mentioned.length > 0 || hadRun ? mentioned : passed)].filter(
    ({ name }) => !flaky.has(name),
  );
  const step = Math.ceil(all.length / MOST_TESTS);
  return all.filter((_, at) => at % step === 0);
}

/** The protected files that the gate's command or lap 0's failure names, or else the tests. */
function scriptsOf({ workspace, gate, snapshot }: Pass, failure: string): string[] {
  const frozen = snapshot.paths((path) => languageOf(path) !== undefined && workspace.guard.freezes(path));
  const said = `${failure}\n${gate.commands?.flat().join(" ")}`;
  const words = new Set(said.match(/[\w.-]+/g));
  const named = frozen.filter((path) => words.has(posix.basename(path)));
  const others = frozen.filter((path) => isTest(path) || /(^|\/)(check|verify)[^/]*$/.test(path));
  // Among many, a sample might hold none that the gate runs.
  return [...new Set([...named, ...(others.length <= MOST_FILES ? others : [])])];
}

async function readTestFile({ workspace, snapshot }: Pass, path: string): Promise<TestFile | undefined> {
  const [leaf, language] = [snapshot.leaf(path), languageOf(path)];
  const dialect = language && DIALECTS[language];
  if (!leaf || !language || !dialect) return undefined;
  const root = await parse(language, String(workspace.store.read(leaf.oid)));
  return root && { path, language, dialect, root };
}

/** Stack traces give a line as `file:12` or as `"file", line 12`. */
function linesMentioned(failure: string, path: string): Set<number> {
  const after = failure.split(posix.basename(path)).slice(1);
  return new Set(after.flatMap((text) => /^(?::|", line )(\d+)/.exec(text)?.[1] ?? []).map(Number));
}
