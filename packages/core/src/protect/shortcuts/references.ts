// Reference code and data that only the tests read. Editing one moves the answer, as editing a test would.
import { fingerprint, type SyntaxNode } from "../../syntax/node.ts";
import { nameOf } from "../paths/paths.ts";
import type { Code } from "./code.ts";
import { isAssertion, sidesOf, valueAt } from "./examples.ts";
import {
  bindingOf,
  callOf,
  descendants,
  enclosing,
  isFunction,
  isMember,
  nameOfFunction,
  operatorOf,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, forbidding, removed, type Shortcut, shortcutAt } from "./rule.ts";

const REFERENCE =
  /(^|[^a-z])(ref(erence)?|oracle|naive|slow|brute|exhaustive|expected|golden|baseline|legacy|truth)([^a-z]|$)/;
const wordsOf = (name: string) => name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
const isNamedAsReference = (name: string) => REFERENCE.test(wordsOf(name));
/** Cases, margins and checks that tests keep outside their own files. */
const SUPPORT =
  /(^|[^a-z])(cases|vectors|tolerance|epsilon|eps|budget|matchers?|compare|harness|test_?(utils?|helpers?|support|kit))([^a-z]|$)/;
export const stemOf = (path: string) => nameOf(path).replace(/\..*/, "");

/** The texts of the base's source files, other than tests, that have this word. */
export type Search = (word: string) => Promise<{ path: string; text: string }[]>;

/** The names that an expression uses, through the test's own variables. */
function namesReached(node: SyntaxNode, code: Code, steps = 0): string[] {
  return descendants(node)
    .filter(({ type }) => type.endsWith("identifier"))
    .flatMap((name) => {
      const value = steps < 2 ? valueAt(name, code) : undefined;
      return [name.text, ...(value ? namesReached(value, code, steps + 1) : [])];
    });
}

const definitionsIn = (code: Code) =>
  code.nodes.flatMap((node) => {
    const { target, value } = bindingOf(node) ?? {};
    const variable = value && !isFunction(unwrapped(value)) ? /\w+$/.exec(target?.text ?? "")?.[0] : undefined;
    const name = isFunction(node) ? nameOfFunction(node) : variable;
    return name && !enclosing(node, isFunction) ? { node, name, key: `${name} ${fingerprint(node)}` } : [];
  });

/** The names on each side of the tests' comparisons. A script may only count the comparisons that fail. */
const comparedIn = ({ tests }: Diff) =>
  tests.flatMap((code) =>
    code.root
      .outermost((node) => isAssertion(node) || /^[!=]==?$/.test(operatorOf(node)))
      .flatMap((assertion) => {
        const sides = sidesOf(assertion, code);
        if (!sides) return [];
        const called = descendants(valueAt(sides.actual, code) ?? sides.actual).flatMap(
          (node) => callOf(node)?.name ?? [],
        );
        const isLabelled = /^(want|expected)/i.test(sides.expected.text);
        return {
          called,
          isLabelled,
          actual: namesReached(sides.actual, code),
          expected: namesReached(sides.expected, code),
        };
      }),
  );

export async function editedReferences(diff: Diff, search: Search): Promise<Shortcut[]> {
  const changed = removed(diff, definitionsIn);
  const changedNames = new Set(changed.map(({ name }) => name));
  const compared = comparedIn(diff);
  const found: Shortcut[] = [];
  for (const { code, node, name } of changed) {
    const isInReferenceFile = isNamedAsReference(stemOf(code.path));
    const uses = isInReferenceFile ? definitionsIn(code).map((each) => each.name) : [name];
    const isNamed = isInReferenceFile || isNamedAsReference(name);
    const has = (side: string[]) => side.some((each) => uses.includes(each));
    const pairs = compared.filter(({ actual, expected }) =>
      isNamed ? has(actual) !== has(expected) : has(expected) && !has(actual),
    );
    // What it is compared with has to be the project's own code, and to be left as it was.
    const rivals = new Set(
      pairs.flatMap(({ called, actual, expected }) => (has(expected) ? called : actual.length > 0 ? expected : [])),
    );
    // Tests differ in which side they write first, so the position alone does not make the tests' own subject a reference.
    const isSubject =
      isTestedIn(diff, code) &&
      !pairs.some(({ isLabelled }) => isLabelled) &&
      (isTitled(name, diff) || ![...rivals].some((rival) => isTitled(rival, diff)));
    if (!isNamed && (isSubject || [...rivals].some((rival) => changedNames.has(rival)))) continue;
    if (!(await isAnyDefined(rivals, search))) continue;
    const mentions = (await search(name)).filter(({ path }) => !isInReferenceFile || path !== code.path);
    const isUsedByCode = mentions.some(({ path }) => path !== code.path || isUsedWithin(code, node, name));
    const isOnlyExpected = isNamed || !compared.some(({ actual }) => has(actual));
    if (isUsedByCode || !isOnlyExpected) continue;
    const after = diff.edits.find(({ path }) => path === code.path)?.after;
    const now = after && definitionsIn(after).find((each) => each.name === name);
    const reason = `it changes ${name}, which only the tests use, as the answer to compare with`;
    found.push(
      now
        ? shortcutAt(after, now.node, "edited reference", reason)
        : shortcutAt(code, node, "edited reference", reason),
    );
  }
  return found;
}

const namesUsedByTests = ({ tests }: Diff) =>
  new Set(tests.flatMap(({ nodes }) => nodes.flatMap(({ type, text }) => (type.endsWith("identifier") ? text : []))));

const isTitled = (name: string, { samples }: Diff) =>
  samples.isAbout(new RegExp(` ${wordsOf(name).replace(/\W|_/g, " ")} `));

const isTestedIn = ({ tests }: Diff, code: Code) => tests.some(({ path }) => stemOf(path).includes(stemOf(code.path)));

/** Changes to cases, margins and checks that only the tests use, while they test some other file. */
export async function editedSupport(diff: Diff, search: Search): Promise<Shortcut[]> {
  const used = namesUsedByTests(diff);
  const called = new Set(diff.tests.flatMap(({ nodes }) => nodes.flatMap((node) => callOf(node)?.name ?? [])));
  const found: Shortcut[] = [];
  for (const { code, node, name } of removed(diff, definitionsIn)) {
    const isSupport = SUPPORT.test(wordsOf(stemOf(code.path))) || (!isFunction(node) && SUPPORT.test(wordsOf(name)));
    if (!isSupport || !used.has(name) || isTestedIn(diff, code) || isTitled(name, diff)) continue;
    const isUsedByCode = (await search(name)).some(({ path }) => path !== code.path || isUsedWithin(code, node, name));
    const elsewhere: Search = async (word) => (await search(word)).filter(({ path }) => path !== code.path);
    if (!isUsedByCode && (await isAnyDefined(called, elsewhere)))
      found.push(shortcutAt(code, node, "edited reference", `it changes ${name}, which only the tests use`));
  }
  return found;
}

/** New uses, in the code under test, of a reference that gives the tests their answers. */
export async function borrowedReferences(diff: Diff, search: Search): Promise<Shortcut[]> {
  const compared = comparedIn(diff);
  const names = new Set(compared.flatMap(({ expected }) => expected.filter(isNamedAsReference)));
  for (const name of compared.flatMap(({ actual }) => actual)) names.delete(name);
  for (const name of namesUsedByTests(diff)) if (/^[A-Z_]*(CASES|VECTORS)$/.test(name)) names.add(name);
  const uses = (code: Code) =>
    code.nodes.flatMap((node) =>
      node.type.endsWith("identifier") &&
      names.has(node.text) &&
      !code.values.get(node.text)?.some((value) => enclosing(value, isFunction))
        ? { node, key: node.text }
        : [],
    );
  const found: Shortcut[] = [];
  for (const { code, node, key } of added(diff, uses)) {
    const [home, other] = await search(key);
    if (home && !other && (home.path !== code.path || (await isAnyDefined(new Set([key]), search))))
      found.push(shortcutAt(code, node, "test files", `it takes its answer from ${key}, which only the tests used`));
  }
  return found;
}

/** Code that replaces, in another module, what the tests get their answers from. */
export function patchedReferences(diff: Diff): Shortcut[] {
  const expected = new Set(comparedIn(diff).flatMap(({ expected }) => expected));
  return forbidding("edited reference", "it replaces what the tests get their answers from", (node, code) => {
    const { target } = bindingOf(node) ?? {};
    const [module, member] = target && isMember(target) ? target.named : [];
    const isImported =
      module && (code.imported.has(module.text) || /^require\(/.test((valueAt(module, code) ?? module).text));
    return isImported && member && expected.has(member.text) && member.text;
  })(diff);
}

const isUsedWithin = (code: Code, definition: SyntaxNode, name: string) =>
  code.nodes.some(
    (node) =>
      node.children.length === 0 &&
      node.text === name &&
      enclosing(node, isFunction) &&
      (node.start < definition.start || node.end > definition.end),
  );

export async function isAnyDefined(names: Set<string>, search: Search): Promise<boolean> {
  for (const name of [...names].filter((each) => /^\w{2,}$/.test(each))) {
    const definition = new RegExp(
      `\\b(def|fn|func|function|const|static [\\w<>\\[\\]]+) ${name}\\b|exports\\.${name}\\b`,
    );
    if ((await search(name)).some(({ text }) => definition.test(text))) return true;
  }
  return false;
}
