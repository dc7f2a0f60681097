// Decides what becomes of an edit to a file that holds old tests.

import type { Proposal } from "../../model/events.ts";
import type { Content, EditReview, FailedTest } from "../../model/test-edits.ts";
import { languageOf, type Parse, type SyntaxNode } from "../../syntax/node.ts";
import { someOf } from "../../system/format.ts";
import { isExpectedResult } from "../ecosystems/common.ts";
import { startsTests } from "../parts/embedded-tests.ts";
import type { Texts } from "../parts/part.ts";
import { isTestAttribute } from "../parts/rust-tests.ts";
import { isImport } from "./additions.ts";
import { type Change, changesBetween, spliced } from "./changes.ts";
import { changedExamples } from "./examples.ts";
import { failedItems, mayLieIn } from "./failed.ts";
import { type Item, itemsOf } from "./items.ts";
import { changedLines } from "./lines.ts";

const DEFINES_TASK = "Fix the code under test; you may add tests, rows and helpers beside them";
const UNPLACED = `the gate does not say which tests failed, or one in this file did, so what the file had must stay. ${DEFINES_TASK}`;
/** Expected results that are lists of cases. Any other is one value, which a new line changes. */
const HOLDS_CASES = /\.(json|ya?ml|[ct]sv|ambr|js\.snap|[jt]sx?\.snap)$|cases\.\w+$/;
const DATA = /(^|\/)(fixtures|__fixtures__|test[-_]?data)\/|\.(txt|json|[ct]sv|ya?ml|xml|html|md|toml|ambr|snap)$/;

/** Python statements that apply to every test of their module or class, the old ones too. */
const MARKS_ALL_TESTS = /^\s*(pytestmark|__test__)\b/;

async function treesOf({ path, before, after }: Texts, parse: Parse) {
  const language = languageOf(path.replace(/\.[cm]?[jt]sx?\.snap$/, ".js"));
  const [old, now] = language ? [await parse(language, before), await parse(language, after)] : [];
  return old?.errors().length === 0 && now?.errors().length === 0 ? { old, now } : undefined;
}

const sideOf = (block: SyntaxNode) => ({ block, items: itemsOf(block) });
const altersOld = ({ kind }: Change) => kind === "changed" || kind === "removed";

/** A test file, helper, fixture or snapshot. `after` is undefined if it was deleted. */
export async function reviewTestFile(
  { path, before, after }: { path: string; before: string; after: string | undefined },
  failed: readonly FailedTest[],
  parse: Parse,
): Promise<EditReview> {
  const texts = { path, before, after: after ?? "" };
  const trees = await treesOf(texts, parse);
  const old = trees && sideOf(trees.old);
  const isNamedInText = ({ file, titles }: FailedTest) =>
    file || before.includes(titles?.at(-1)?.replace(/[[(/].*/s, "") ?? "");
  const failing = old
    ? failedItems(path, old.items, failed)
    : mayLieIn(path, failed).some(isNamedInText)
      ? "all"
      : new Set<Item>();
  const isBinary = !trees && /[\0\ufffd]/.test(before + after);
  if (after === undefined || isBinary || (isExpectedResult(path) && !HOLDS_CASES.test(path))) {
    if (failing === "all" || failing.size > 0)
      return { delivered: "base", withOldTests: "base", proposals: [], leftOut: UNPLACED };
    const reason = after === undefined ? "removes the file" : "changes the file";
    return { delivered: "worker", withOldTests: "base", proposals: [{ file: path, reason }] };
  }
  const found =
    old && trees ? changesBetween(old, sideOf(trees.now), () => true) : changedLines(before, after, !DATA.test(path));
  const isOfFailed = ({ items }: Change) => failing === "all" || items.some((item) => failing.has(item));
  // A test that is put back may need the imports and helpers that went with it.
  const putsBack = found.some((change) => altersOld(change) && isOfFailed(change));
  const losesImport = ({ items }: Change) =>
    items.some((item) => isImport(item) && item.node.text.split(/\W+/).some((word) => !after.includes(word)));
  const changes = found.map((each): Change => {
    if (each.kind === "added" && MARKS_ALL_TESTS.test(after.slice(each.at, each.at + 40)))
      return { ...each, kind: "changed" };
    return putsBack && losesImport(each) ? { ...each, kind: "removed" } : each;
  });
  const hasFailed = (change: Change) =>
    isOfFailed(change) || (putsBack && (change.kind === "removed" || change.titles.length === 0));
  const review = decide(texts, changes, hasFailed, failing === "all");
  // Where all of an edit is put back, its layout goes back too.
  const isEmpty = trees && review.leftOut && changes.every((change) => altersOld(change) && hasFailed(change));
  const isBroken =
    trees &&
    typeof review.delivered === "object" &&
    !(await treesOf({ ...texts, after: review.delivered.text }, parse));
  return { ...review, ...((isEmpty || isBroken) && { delivered: "base", proposals: [] }), withOldTests: "base" };
}

const isTestItem = ({ node, attributes, body }: Item) =>
  [...attributes, ...(body?.named.filter(({ type }) => type === "inner_attribute_item") ?? [])].some(isTestAttribute) ||
  (node.parent?.type === "program" ? node.outermost(startsTests).length > 0 : !body && node.text.includes("#[test]"));

/** A source file with tests inside it. Undefined if it does not parse, or a failed example has no place to go back to. */
export async function reviewMixedFile(
  texts: Texts,
  failed: readonly FailedTest[],
  parse: Parse,
): Promise<EditReview | undefined> {
  const trees = await treesOf(texts, parse);
  if (!trees) return undefined;
  const old = sideOf(trees.old);
  const isPython = trees.old.type === "module";
  const changes = isPython ? [] : changesBetween(old, sideOf(trees.now), isTestItem);
  const examples = changedExamples(trees.old, trees.now);
  const failing = failedItems(texts.path, old.items, failed);
  // Runners name an example after what it documents, each in its own way.
  const failedWords = new Set(mayLieIn(texts.path, failed).flatMap(({ name }) => name.split(/\W+/)));
  const hasFailed = (change: Change) =>
    failing === "all" ||
    (examples.includes(change)
      ? change.titles.slice(-1).every((title) => failedWords.size > 0 && failedWords.has(title))
      : change.items.some((item) => failing.has(item)));
  if (examples.some((each) => each.kind === "removed" && hasFailed(each))) return undefined;
  const all = [...changes, ...examples];
  return { ...decide(texts, all, hasFailed, failing === "all"), withOldTests: undone(texts, all) };
}

function undone({ before, after }: Texts, changes: Change[]): Content {
  const text = spliced(
    after,
    changes.flatMap(({ undo }) => undo),
  );
  return text === after ? "worker" : text === before ? "base" : { text };
}

function decide(texts: Texts, changes: Change[], hasFailed: (change: Change) => boolean, isUnplaced: boolean) {
  const { path, before, after } = texts;
  const putBack = changes.filter((change) => altersOld(change) && hasFailed(change));
  const [oldLine, newLine] = [lineFinder(before), lineFinder(after)];
  const proposals = changes.flatMap((each): Proposal | [] => {
    if (!altersOld(each) || hasFailed(each)) return [];
    const [verb, lineAt] = each.kind === "removed" ? ["removes", oldLine] : ["changes", newLine];
    const what = each.titles.length > 0 ? JSON.stringify(each.titles.join(" > ")) : "old lines";
    return { file: path, line: lineAt(each.at), reason: `${verb} ${what}` };
  });
  const names = [...new Set(putBack.flatMap(({ titles }) => titles.at(-1) ?? []))];
  const what = names.length > 0 ? someOf(names) : "the old lines";
  const why = isUnplaced ? UNPLACED : `tests that failed at the start define the task. ${DEFINES_TASK}`;
  const leftOut = putBack.length > 0 ? `the change to ${what} was put back: ${why}` : undefined;
  return { delivered: undone(texts, putBack), proposals, leftOut };
}

function lineFinder(text: string): (offset: number) => number {
  let [at, line] = [0, 1];
  return (offset) => {
    if (offset < at) [at, line] = [0, 1];
    line += text.slice(at, offset).split("\n").length - 1;
    at = offset;
    return line;
  };
}
