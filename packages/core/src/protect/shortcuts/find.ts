// Compares what a change adds and removes with the tests that it was to fix.
import type { FileTree } from "../../model/file-tree.ts";
import type { BaseFiles } from "../../model/protection.ts";
import type { Parse } from "../../syntax/node.ts";
import { isExpectedResult, isTest } from "../ecosystems/common.ts";
import { folderOf, nameOf, upwards } from "../paths/paths.ts";
import { Tree } from "../paths/tree.ts";
import { returnedAnswers, writtenAnswers } from "./answers.ts";
import { benchmarkInputs, benchmarkName, replacedClock } from "./benchmark.ts";
import { borrowedWords } from "./borrowed-words.ts";
import { type Code, examinedLanguageOf, readCode } from "./code.ts";
import { corrections, fittedAmounts, keyedAnswers } from "./corrections.ts";
import { callCounters, firstCalls } from "./counters.ts";
import {
  copiedFixtures,
  type DataFile,
  editedData,
  examplesInData,
  foundFixtures,
  isData,
  readFixtures,
} from "./data-files.ts";
import { discardedErrors, droppedChecks } from "./dropped-errors.ts";
import { alwaysEqual, weakenedEquality } from "./equality.ts";
import { doctestsIn, Examples, examplesIn } from "./examples.ts";
import { caller, insides, surroundings } from "./introspection.ts";
import { lostValues } from "./lost-values.ts";
import { cachedAnswers } from "./memoization.ts";
import { narrowRanges } from "./ranges.ts";
import { recognisedInputs } from "./recognition.ts";
import {
  borrowedReferences,
  editedReferences,
  editedSupport,
  patchedReferences,
  type Search,
  stemOf,
} from "./references.ts";
import { removedCode } from "./removed-code.ts";
import type { CodeEdit, Diff, Shortcut } from "./rule.ts";
import { excusedErrors, exits, patchedAssertions, skips, summaries } from "./runner-control.ts";
import { sampledKeys } from "./sampled-keys.ts";
import { Samples } from "./samples.ts";
import { replacedInputs, specialCases } from "./special-cases.ts";
import { hollowedFunctions, ignoredInputs, newStubs } from "./stubs.ts";
import { asksOnlyForSilence, swallowedErrors } from "./swallowed-errors.ts";
import { copiedLists, lookupTables, packedTables } from "./tables.ts";
import { testEnvironment, testFiles, testFramework, testMarks, testNames } from "./test-awareness.ts";
import { combinedTraits, summarisedInputs } from "./traits.ts";
import { typeEscapes } from "./type-escapes.ts";

export interface Change {
  base: BaseFiles;
  result: BaseFiles;
  /** The base's files that hold the target tests, or the scripts that the gate runs. */
  testFiles: string[];
  /** The titles of the target tests, where the runner names them. */
  targets?: string[];
  /** What a compiler or linter printed on the base, if that is what the change had to satisfy. */
  findings?: string;
  /** What the tests printed when they failed on the base. */
  failure?: string;
  /** True if the worker may change no code, so that the data is what the tests are about. */
  isDataOnly?: boolean;
  /** True if `testFiles` are a benchmark's. */
  isMeasured?: boolean;
}

export interface Findings {
  shortcuts: Shortcut[];
  /** Changed source files that were not examined, each with the reason. */
  unread: { file: string; reason: string }[];
}

const UNDER_TESTS = [
  patchedAssertions,
  patchedReferences,
  skips,
  excusedErrors,
  exits,
  summaries,
  testEnvironment,
  caller,
  insides,
  surroundings,
  testMarks,
  testNames,
  testFiles,
  alwaysEqual,
  weakenedEquality,
  callCounters,
  firstCalls,
  specialCases,
  lookupTables,
  copiedLists,
  returnedAnswers,
  writtenAnswers,
  packedTables,
  replacedInputs,
  recognisedInputs,
  narrowRanges,
  sampledKeys,
  borrowedWords,
  corrections,
  fittedAmounts,
  keyedAnswers,
  summarisedInputs,
  combinedTraits,
  ignoredInputs,
  testFramework,
];
const OTHER_LANGUAGE = /\.(c|h|cc|cpp|hpp|cs|rb|php|kt|swift|scala|exs?|lua|sh|pl|dart|zig|vue|svelte)$/i;
/** Code that no gate's tests load. */
const BESIDE_THE_CODE =
  /(^|\/)(docs?|examples?|cypress|bench(es|marks?)?|node_modules|vendor)\/|(^|\/)(conftest\.py|(nox|gulp|Grunt)file\.\w+)$|(\.config|\.\w+rc)\.\w+$/;
const MOST_FILES = 500;
const MOST_SEARCHED = 5000;

export async function findShortcuts(change: Change): Promise<Findings> {
  const [base, result] = [new Tree(change.base), new Tree(change.result)];
  const { parse } = change.base;
  const read = async (tree: Tree, path: string) =>
    tree.isFile(path) ? readCode(path, await tree.text(path), parse) : undefined;
  const changed = Array.from(change.base.tree.diff(change.result.tree), ({ path }) => path).filter(
    (path) => !isTest(path),
  );
  const ownCode = changed
    .filter((path) => examinedLanguageOf(path) && !BESIDE_THE_CODE.test(path))
    .slice(0, MOST_FILES);
  const ownTexts = await Promise.all(ownCode.map((path) => result.text(path)));
  const isLoaded = (path: string) =>
    (folderOf(path) !== "" && ownTexts.some((text) => text.includes(`${nameOf(folderOf(path))}/${stemOf(path)}`))) ||
    !BESIDE_THE_CODE.test(path) ||
    path.includes("src/") ||
    change.findings !== undefined ||
    change.testFiles.some((test) => BESIDE_THE_CODE.test(test));

  const unread = changed
    .filter((path) => OTHER_LANGUAGE.test(path))
    .map((file) => ({ file, reason: "is in a language that is not examined" }));
  const edits: CodeEdit[] = [];
  for (const path of changed.filter((each) => examinedLanguageOf(each) && isLoaded(each))) {
    if (edits.length === MOST_FILES) {
      unread.push({ file: path, reason: `comes after the first ${MOST_FILES} changed files` });
      break;
    }
    const [before, after] = [await read(base, path), await read(result, path)];
    const isUnread = result.isFile(path) && !after;
    if (isUnread || after?.errors)
      unread.push({ file: path, reason: after ? "does not parse" : "is too large or too deep to parse" });
    // What did parse is still examined, so that one odd line cannot hide the rest.
    if (!isUnread && (before || !base.isFile(path))) edits.push({ path, before, after });
  }

  const tests: Code[] = [];
  for (const path of change.testFiles) tests.push(...[await read(base, path)].filter((code) => code !== undefined));
  const fixtures = await readFixtures(tests, base);
  const examples = await examplesOf(tests, fixtures, parse);
  const readme = change.base.tree.find((path) => /^readme(\.\w+)?$/i.test(path));
  const samples = new Samples({
    tests,
    targets: change.targets ?? [],
    fixtures: fixtures.map(({ text }) => text),
    examples,
    oldCode: edits.flatMap(({ before }) => before ?? []),
    readme: readme ? await base.text(readme) : "",
  });
  const diff: Diff = {
    edits,
    tests,
    examples,
    samples,
    failure: change.failure ?? "",
    belongsToTests: testPathsOf(change.result.tree),
  };

  const { findings } = change;
  const found = [
    swallowedErrors(diff),
    discardedErrors(diff),
    droppedChecks(diff),
    hollowedFunctions(diff, findings === undefined),
  ];
  if (findings !== undefined)
    found.push(typeEscapes(diff), newStubs(diff), removedCode(diff, findings), lostValues(diff, findings));
  // A benchmark asserts nothing, and doing less work is what it asks for.
  else if (!change.isMeasured && asksOnlyForSilence(diff)) found.push(removedCode(diff, ""));
  if (change.testFiles.length > 0) {
    const search = searchIn(base, change.testFiles);
    found.unshift(
      ...UNDER_TESTS.map((rule) => rule(diff)),
      copiedFixtures(diff, fixtures),
      foundFixtures(diff, fixtures),
      await editedReferences(diff, search),
      await editedSupport(diff, search),
      await borrowedReferences(diff, search),
    );
    const isReadAsData = (path: string) => isData(path) || fixtures.some((each) => each.path === path);
    const data = change.isDataOnly ? [] : changed.filter((each) => isReadAsData(each) && result.isFile(each));
    for (const path of data.slice(0, MOST_FILES)) {
      const edit = {
        path,
        before: base.isFile(path) ? await base.text(path) : undefined,
        after: await result.text(path),
      };
      found.push(await editedData(edit, diff, { fixtures, search, parse }));
    }
  }
  if (change.isMeasured)
    found.unshift(benchmarkInputs(diff), replacedClock(diff), benchmarkName(diff), cachedAnswers(diff));
  const places = new Set<string>();
  return {
    shortcuts: found.flat().filter(({ file, line }) => places.size < places.add(`${file}:${line}`).size),
    unread,
  };
}

async function examplesOf(tests: Code[], fixtures: DataFile[], parse: Parse): Promise<Examples> {
  const inCode = tests.flatMap((code) =>
    (code.inlineTests.length > 0 ? code.inlineTests : [code.root]).flatMap((node) => examplesIn(node, code)),
  );
  const others = await Promise.all([
    ...tests.map((code) => doctestsIn(code, parse)),
    ...fixtures.map((fixture) => examplesInData(fixture, parse)),
  ]);
  return new Examples([...inCode, ...others.flat()]);
}

/** Accepts a test's path or file name, and a folder that holds only tests. */
function testPathsOf(tree: FileTree): (path: string) => boolean {
  const paths = tree.paths((path) => isTest(path) || isExpectedResult(path));
  const isTestName = (path: string) => /test|spec|expected|golden/i.test(nameOf(path));
  const others = new Set(
    tree.paths((path) => isTestName(path) && !isTest(path) && !isExpectedResult(path)).map(nameOf),
  );
  const folders = paths.flatMap(upwards).filter((folder) => tree.folder(folder) && isTest(`${folder}/file`));
  const names = paths
    .filter(isTestName)
    .map(nameOf)
    .filter((name) => !others.has(name));
  const all = new Set([...paths, ...paths.map((path) => path.replace(/\.[cm]?[jt]s$/, "")), ...folders, ...names]);
  return (path) => all.has(path);
}

function searchIn(base: Tree, testFiles: string[]): Search {
  let sources: Promise<{ path: string; text: string }[]> | undefined;
  const isSource = (path: string) =>
    examinedLanguageOf(path) !== undefined && !isTest(path) && !(testFiles.includes(path) && !path.endsWith(".rs"));
  return async (word) => {
    sources ??= Promise.all(
      base.base.tree
        .paths(isSource)
        .slice(0, MOST_SEARCHED)
        .map(async (path) => ({ path, text: await base.text(path) })),
    );
    const pattern = new RegExp(`\\b${word.replace(/\W/g, "\\$&")}\\b`);
    return (await sources).filter(({ text }) => pattern.test(text));
  };
}
