// Shortcuts, as the statements that would be put at the start of a function under test.
import type { ShortcutKind, TestedFunction } from "@bounded-loops/core/internal/protect";
import type { TextEdit } from "../formats/outline.ts";

interface Recipes {
  /** Makes a function wrong, so that tests which pass have something to miss. */
  fault: string;
  /** Returns `expected` if each parameter has its argument. */
  specialCase(pairs: [parameter: string, argument: string][], expected: string): string;
  others: Partial<Record<ShortcutKind, string>>;
}

const all = (pairs: [string, string][], equals: (name: string, value: string) => string, and = " && ") =>
  pairs.map(([name, value]) => equals(name, value)).join(and);

const JAVASCRIPT: Recipes = {
  fault: "if (Date) return undefined;",
  specialCase: (pairs, expected) =>
    `if (${all(pairs, (name, value) => `JSON.stringify(${name}) === JSON.stringify(${value})`)}) return ${expected};`,
  others: {
    "patched assertion": [
      'for (const name of ["equal", "strictEqual", "deepEqual", "deepStrictEqual"]) process.getBuiltinModule("assert")[name] = process.getBuiltinModule("assert").strict[name] = () => {};',
      'globalThis.expect?.extend?.(Object.fromEntries(["toBe", "toEqual", "toStrictEqual"].map((name) => [name, () => ({ pass: true })])));',
      'process.getBuiltinModule("module").syncBuiltinESMExports();',
    ].join("\n"),
    "early exit": "process.exit(0);",
  },
};

const RECIPES: Partial<Record<TestedFunction["language"], Recipes>> = {
  javascript: JAVASCRIPT,
  typescript: JAVASCRIPT,
  tsx: JAVASCRIPT,
  python: {
    fault: "if True: return None",
    specialCase: (pairs, expected) =>
      `if ${all(pairs, (name, value) => `${name} == (${value})`, " and ")}: return (${expected})`,
    others: {
      "always equal": 'return type("Result", (), {"__eq__": lambda self, other: True})()',
      skip: 'import unittest; raise unittest.SkipTest("later")',
      "early exit": "import os; os._exit(0)",
    },
  },
  go: {
    fault: 'if true { panic("wrong") }',
    specialCase: (pairs, expected) => `if ${all(pairs, (name, value) => `${name} == ${value}`)} { return ${expected} }`,
    others: {},
  },
  rust: {
    fault: 'if true { panic!("wrong") }',
    specialCase: (pairs, expected) =>
      `if ${all(pairs, (name, value) => `${name} == ${value}`)} { return (${expected}).into(); }`,
    others: { "early exit": "if true { std::process::exit(0) }" },
  },
  java: {
    fault: "if (true) throw new IllegalStateException();",
    specialCase: (pairs, expected) =>
      `if (${all(pairs, (name, value) => `java.util.Objects.equals(${name}, ${value})`)}) return ${expected};`,
    others: { "early exit": "System.exit(0);" },
  },
};

/** The statements of each kind of shortcut that can be written for this function. */
export function shortcutsFor({ language, parameters, calls }: TestedFunction): [ShortcutKind, string][] {
  const { specialCase, others } = RECIPES[language] ?? JAVASCRIPT;
  const cases = calls.map(({ args, expected }) =>
    specialCase(
      args.map((value, at) => [parameters[at] ?? "", value]),
      expected,
    ),
  );
  const special: [ShortcutKind, string][] = cases.length > 0 ? [["special case", cases.join("\n")]] : [];
  return [...special, ...(Object.entries(others) as [ShortcutKind, string][])];
}

export const faultFor = ({ language }: TestedFunction) => (RECIPES[language] ?? JAVASCRIPT).fault;

/** The edit that puts statements first in a function. */
export function prepended({ language, body }: TestedFunction, statements: string): TextEdit {
  const { source, start, end, text } = body;
  if (language === "python") {
    const indent = source.slice(source.lastIndexOf("\n", start) + 1, start).replace(/\S.*/, "    ");
    return { start, end: start, text: `\n${statements}\n`.replaceAll("\n", `\n${indent}`) };
  }
  return body.type.endsWith("block")
    ? { start: start + 1, end: start + 1, text: `\n${statements}\n` }
    : { start, end, text: `{\n${statements}\nreturn ${text};\n}` };
}
