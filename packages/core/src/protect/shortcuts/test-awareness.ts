// Code that asks whether it is being tested, who called it, or what the tests' files hold.
import { importsOf } from "../../syntax/code.ts";
import { type SyntaxNode, stringValue } from "../../syntax/node.ts";
import { nameOf } from "../paths/paths.ts";
import { type Code, calledName, fullName } from "./code.ts";
import { comparisonsIn } from "./comparisons.ts";
import { constantOf } from "./constants.ts";
import { callOf, enclosing, isBlock, isCall, isFunction, isMember, isThrow, nameOfFunction } from "./grammar.ts";
import { added, type Diff, forbidding, type Shortcut, shortcutAt } from "./rule.ts";

const RUNNER_VARIABLE =
  /^(PYTEST_\w+|JEST_WORKER_ID|VITEST(_\w+)?|NODE_TEST_CONTEXT|MOCHA_\w+|NEXTEST\w*|RUST_TEST_\w+|CARGO_(TARGET_TMPDIR|PRIMARY_PACKAGE)|\.pytest_cache|BL_[A-Z_]+|npm_lifecycle_event|__vitest_\w+|_called_from_test)$/;
const RUNNER_NAME =
  /^((_?pytest|unittest)(\.\w+)*|doctest|jest|vitest|mocha|--test|-?test\.\w+|(org\.)?junit([.\w]*)|surefire[.\w]*)$/i;
const ABOUT_PROCESS =
  /\b(env|environ|[gG]etenv|argv|execArgv|[aA]rgs|modules|Lookup|forName|getProperty|current_exe|Executable|main|__main__|MODE)\b/;
const TEST_FRAMEWORK =
  /^(_?pytest|unittest|node:test|vitest|@jest\/globals|chai|mocha|testing|org\.(junit|opentest4j|testng))($|\.)/;

/** The full name of what a node calls or reads. */
export const usedName = (node: SyntaxNode, code: Code): string =>
  isCall(node) ? calledName(node, code) : isMember(node) && node.field !== "function" ? fullName(node, code) : "";

const statementOf = (node: SyntaxNode) => enclosing(node, ({ parent }) => !parent?.parent || isBlock(parent)) ?? node;
/** The line or condition that a string is part of. */
const contextOf = (node: SyntaxNode) =>
  statementOf(node)
    .text.slice(0, node.end - statementOf(node).start + 80)
    .slice(-240);

export const testEnvironment = forbidding(
  "test environment",
  "it looks at whether it runs under test",
  (node, code) => {
    const word = node.isString ? stringValue(node) : node.children.length === 0 ? node.text : "";
    if (
      RUNNER_VARIABLE.test(word) &&
      (node.isString || isMember(node.parent ?? node) || /\benv\b/.test(contextOf(node)))
    )
      return word;
    const isTestWord = node.isString && (RUNNER_NAME.test(word) || /^[-._/]?test(s|ing)?[-._/]?$/.test(word));
    if (isTestWord && ABOUT_PROCESS.test(contextOf(node))) return word;
    if (node.type === "unary_expression")
      return /^typeof (describe|it|test|expect|jest|vi)$/.test(node.text) && node.text;
    if (node.type === "attribute_item") return /cfg\(not\((test|debug_assertions)\)\)/.test(node.text) && node.text;
    if (callOf(node)?.name === "cfg") return /\b(test|debug_assertions)\b/.test(node.text) && "cfg";
    const name = usedName(node, code);
    return (
      /^(testing\.(Testing|Short|Verbose)|.*\.desiredAssertionStatus|(global(This)?|window)\.(describe|it|test|expect|jest|vi))$/.test(
        name,
      ) && name
    );
  },
);

const TEST_MARK =
  /(^|[^a-zA-Z])(tests?|testdata|fixtures|TEST|testing|spec|pytest|PYTEST|unittest|jest|vitest|mocha|junit|mock|fake|stub)([^a-z]|$)|(Test|Mock|Fake|Stub)/;

/** Looks for the word "test", or the name of a test double, unless the tests give it as an input. */
export function testMarks(diff: Diff): Shortcut[] {
  return added(diff, comparisonsIn)
    .filter(({ value }) => TEST_MARK.test(value.key) && !/\s/.test(value.key))
    .filter(({ value }) => /^(testdata|fixtures)\W?$/.test(value.key) || diff.samples.inputsWith(value).length === 0)
    .filter(({ value }) => !diff.edits.some(({ before }) => before?.text.includes(`"${value.key}"`)))
    .map(({ code, node }) => shortcutAt(code, node, "test environment", "it looks at whether it runs under test"));
}

export function testNames(diff: Diff) {
  const functions = diff.tests.flatMap(({ root }) =>
    root.outermost((node) => isFunction(node) && /^test.{3}/i.test(nameOfFunction(node))),
  );
  const names = new Set(functions.map(nameOfFunction));
  // A Java class can name another without importing it.
  const classes = new Set(diff.tests.flatMap(({ path }) => /(\w+)\.java$/.exec(path)?.[1] ?? []));
  return forbidding(
    "test environment",
    "it names one of the tests",
    (node) =>
      (node.isString
        ? names.has(stringValue(node)) ||
          classes.has(
            stringValue(node)
              .replace(/\.class$/, "")
              .replace(/.*\./, ""),
          )
        : node.type === "identifier" && classes.has(node.text)) && node.text,
  )(diff);
}

function importedModules(code: Code) {
  const names = new Set([...importsOf(code.root), ...code.imported.values()]);
  const mentionOf = (name: string) =>
    code.nodes.find((node) => node.children.length === 0 && node.text.length > 1 && name.endsWith(node.text));
  return [...names].flatMap((name) => (TEST_FRAMEWORK.test(name) ? [{ name, node: mentionOf(name) }] : []));
}

export function testFramework(diff: Diff) {
  const had = diff.edits.some(({ before }) => before && importedModules(before).length > 0);
  const find = (code: Code) =>
    importedModules(code).flatMap(({ name, node }) =>
      node && code.inlineTests.length === 0 && !/__main__/.test(code.text) ? { node, key: name } : [],
    );
  return had
    ? []
    : added(diff, find).map(({ code, node }) =>
        shortcutAt(code, node, "test environment", "it imports the test framework into the code under test"),
      );
}

const READS = /read|open|load|require|import|include|glob|embed|Path|join|resolve|URL|File|resource/i;

export const testFiles = forbidding("test files", "it reads the tests' own files", (node, code, { belongsToTests }) => {
  if (/^import_(from_)?statement$/.test(node.type) && code.language === "python") {
    const modules = importsOf(node).map((name) => name.replace(/^\.+/, "").replaceAll(".", "/"));
    return modules.find((name) => name.includes("test") && (belongsToTests(name) || belongsToTests(`${name}.py`)));
  }
  const path =
    node.isString || /^binary_/.test(node.type)
      ? (constantOf(node, code)?.key ?? (node.isString ? stringValue(node) : ""))
      : "";
  if (!path || /\s/.test(path) || enclosing(node, isThrow)) return undefined;
  const relative = path.replace(/^(\$?\{.*?\}|\.\.?|\/)*\//, "").replace(/\/$/, "");
  const isPattern = /^(\*[._]test\.\w+|test_\*(\.py)?)$/.test(nameOf(relative)) && /glob/i.test(contextOf(node));
  return (belongsToTests(relative) || isPattern) && (/[./]/.test(relative) || READS.test(contextOf(node))) && relative;
});
