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
  nameOfFunction,
  operatorOf,
  unwrapped,
} from "./grammar.ts";
import { type Diff, removed, type Shortcut, shortcutAt } from "./rule.ts";

const REFERENCE =
  /(^|[^a-z])(ref(erence)?|oracle|naive|slow|brute|exhaustive|expected|golden|baseline|legacy)([^a-z]|$)/;
const isNamedAsReference = (name: string) => REFERENCE.test(name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase());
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

export async function editedReferences(diff: Diff, search: Search): Promise<Shortcut[]> {
  const changed = removed(diff, definitionsIn);
  const changedNames = new Set(changed.map(({ name }) => name));
  const compared = diff.tests.flatMap((code) =>
    // A script may only count the comparisons that fail.
    code.root
      .outermost((node) => isAssertion(node) || /^[!=]==?$/.test(operatorOf(node)))
      .flatMap((assertion) => {
        const sides = sidesOf(assertion, code);
        const called =
          sides && descendants(valueAt(sides.actual, code) ?? sides.actual).flatMap((node) => callOf(node)?.name ?? []);
        return sides && called
          ? { called, actual: namesReached(sides.actual, code), expected: namesReached(sides.expected, code) }
          : [];
      }),
  );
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
    const isSubject = diff.tests.some(({ path }) => stemOf(path).includes(stemOf(code.path)));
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
