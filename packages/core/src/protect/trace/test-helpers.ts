import { readSource } from "../../syntax/source-file.ts";
import { isSample, isTest } from "../ecosystems/common.ts";
import { folderOf, inFolder, nameOf } from "../paths/paths.ts";
import { localImports } from "./modules.ts";
import { isInSource } from "./roles.ts";
import type { Trace } from "./trace.ts";

const CODE = "{py,js,mjs,cjs,ts,tsx}";
const HELPERS = [`*{helper,Helper,support,harness,assert,matcher,util,common,testing,testlib}*.${CODE}`];
const TESTS = [`*.{test,spec}.${CODE}`, "{test_*,*_test}.py", `**/{test,tests}/**/*.${CODE}`];
const USES_FRAMEWORK =
  /["'](vitest|chai|node:test|@jest\/globals|@testing-library\/\w+)["']|^(import|from) (pytest|unittest)\b/m;
const ASSERTS = /\bassert\b|\bexpect\(/;
const MOST_FILES = 300;

const stemOf = (path: string) => nameOf(path).replace(/\.\w+$/, "");

/** Protects the helpers that tests make their assertions through, where these lie outside any test folder. */
export async function protectTestHelpers(trace: Trace) {
  const { tree } = trace;
  const helpers = new Set<string>();
  for (const path of tree
    .matching(HELPERS)
    .filter((file) => !isTest(file) && !isSample(file))
    .slice(0, MOST_FILES)) {
    const text = await tree.text(path);
    // The project's own code asserts too, so there it takes a test framework to tell a helper.
    const isAmongCode = isInSource(path) || tree.isFile(inFolder(folderOf(path), "__init__.py"));
    if (ASSERTS.test(text) && (!isAmongCode || USES_FRAMEWORK.test(text))) helpers.add(path);
  }
  if (helpers.size === 0) return;

  const [used, tested] = [new Set<string>(), new Set<string>()];
  for (const test of tree.matching(TESTS).slice(0, MOST_FILES)) {
    const text = await tree.text(test);
    if (![...helpers].some((helper) => text.includes(stemOf(helper)))) continue;
    const imports = localImports(test, await readSource(test, text, tree.base.parse), "", tree);
    for (const helper of imports.filter((file) => helpers.has(file))) {
      const isSubject = imports.length === 1 || nameOf(test).includes(stemOf(helper));
      (isSubject ? tested : used).add(helper);
    }
  }
  for (const helper of used) if (!tested.has(helper)) trace.protect("tests", helper);
}
