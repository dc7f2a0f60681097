// The code that is put into a test, in each language.
import type { Language, SyntaxNode } from "../syntax/node.ts";
import type { Assertion } from "./assertions.ts";
import { indentOf } from "./edits.ts";

/** What a tripwire prints. Its code spells this in two parts, since a runner may show the code too. */
export const TRIPPED = "bl-tripwire";

export type Side = 1 | -1;

export interface Dialect {
  /** A statement that fails wherever it is reached, and leaves the code after it compiling. */
  tripwire: string;
  not(expression: string): string;
  /** Whether a string may stand where any value is expected. */
  isDynamic?: boolean;
  /** A value just above or below one that is not written out. Only where an object's own equality would be asked. */
  beside?(expression: string, side: Side): string;
  /** What stands for an assertion so that it prints `bl-seen ID VALUE` and checks nothing. A throw prints as `!TYPE`. */
  observe?(id: number, actual: string, assertion: Assertion): string;
}

const not = (expression: string) => `!(${expression})`;

const javascript: Dialect = {
  tripwire: 'if (Date.now()) throw new Error("bl-trip" + "wire");',
  not,
  isDynamic: true,
  observe: (id, actual) =>
    `{ let blSeen; try { blSeen = JSON.stringify((${actual}), (_, v) => typeof v === "bigint" ? String(v) : v instanceof Map || v instanceof Set ? [...v] : v); } catch (error) { blSeen = "!" + (error && error.name); } process.stderr.write("\\nbl-seen " + ${id} + " " + blSeen + "\\n"); }`,
};

const python: Dialect = {
  tripwire: 'assert 0, "bl-trip" + "wire"',
  not: (expression) => `not (${expression})`,
  isDynamic: true,
  beside: (expression, side) =>
    `(lambda v: v + ${side} * (1 + abs(v) // 1000) if type(v) in (int, float) else ${side > 0 ? 'v + "q"' : 'v[: len(v) // 2] or "q"'} if type(v) is str else "bl-wrong")(${expression})`,
  // pytest drops what a passing test prints, but captures nothing at exit.
  observe: (id, actual, { node }) =>
    [
      `try: bl_seen = ascii((${actual}))`,
      'except Exception as bl_error: bl_seen = "!" + type(bl_error).__name__',
      `__import__("atexit").register(print, "\\nbl-seen", ${id}, bl_seen)`,
    ].join(`\n${indentOf(node)}`),
};

const go: Dialect = {
  tripwire: 'if true { panic("bl-trip" + "wire") };',
  not,
  // Only a failing test's log is shown. The old code stays, since Go refuses an unused variable.
  observe(id, actual, { node, condition }) {
    const log = `${/\b(t|tb|b)(?=[.,])/.exec(node.text)?.[0] ?? "t"}.Errorf("bl-seen %d %#v", ${id}, ${actual})`;
    if (!condition) return `${log}; if false { ${node.text} }`;
    const [before, after] = [
      node.source.slice(node.start, condition.start),
      node.source.slice(condition.end, node.end),
    ];
    return `${before}func() bool { ${log}; return false }() && (${condition.text})${after}`;
  },
};

const rust: Dialect = {
  tripwire: 'if true { panic!("bl-trip{}", "wire"); }',
  not,
  // The test harness captures only what the print macros write.
  observe: (id, actual) =>
    `{ let _ = ::std::io::Write::write_all(&mut ::std::io::stderr(), format!("\\nbl-seen {} {:?}\\n", ${id}, ${actual}).as_bytes()); }`,
};

const java: Dialect = {
  tripwire: 'if (true) throw new AssertionError("bl-trip" + "wire");',
  not,
  observe: (id, actual) =>
    `System.err.println("\\nbl-seen " + ${id} + " " + java.util.Arrays.deepToString(new Object[] {${actual}}));`,
};

const shell: Dialect = { tripwire: "echo bl-trip''wire; exit 1;", not: (expression) => `! ${expression}` };

export const DIALECTS: Partial<Record<Language, Dialect>> = {
  javascript,
  typescript: javascript,
  tsx: javascript,
  python,
  go,
  rust,
  java,
  shell,
};

/** A test file or a check script. */
export interface TestFile {
  path: string;
  language: Language;
  dialect: Dialect;
  root: SyntaxNode;
}

/** Keeps a runner that checks types from refusing an altered test. */
export const withoutTypeCheck = ({ language }: TestFile, text: string): string =>
  /^(typescript|tsx)$/.test(language) && !text.startsWith("#!") ? `// @ts-nocheck\n${text}` : text;
