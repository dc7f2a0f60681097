import { isTest } from "../ecosystems/common.ts";
import { nameOf, resolve } from "../paths/paths.ts";
import { isInSource, isSourceFolder } from "./roles.ts";
import type { Place, Trace } from "./trace.ts";

const HOLDS_TESTS = /\bdef test|\b(test|it|describe)(\.\w+)?\(|\bassert\b/;

/** Protects the tests that a runner is pointed at, unless the pointer takes in the code as well. */
export async function protectTests(pointer: string, folders: boolean, { cwd }: Place, trace: Trace) {
  const glob = resolve(cwd, asGlob(pointer.replace(/^<rootDir>/, ".").replace(/::.*/s, "")));
  if (!glob || pointer.startsWith("!") || isTest(glob)) return;
  if (trace.tree.isFile(glob)) {
    const text = await trace.tree.text(glob);
    // A module with doctests is the code under test.
    if (!isInSource(glob) && HOLDS_TESTS.test(text) && !text.includes(">>> ")) trace.protect("tests", glob);
    return;
  }
  const isPattern = /[*{]/.test(glob);
  if (!isPattern && !(folders && trace.tree.isFolder(glob))) return;
  // `**/*.check.ts` picks tests by name. `checks/*.js` picks them by folder, which its files have to bear out.
  const byName = isPattern && /[A-Za-z]/.test(nameOf(glob).replace(/\.(\{[^}]*\}|[^.]*)$/, ""));
  const sample = trace.tree
    .matching([`/${glob}`])
    .filter((file) => /\.(py|[cm]?[jt]sx?)$/.test(file))
    .slice(0, 20);
  const texts = await Promise.all(sample.map((file) => trace.tree.text(file)));
  const byFolder =
    !isSourceFolder(glob) && texts.length > 0 && texts.every((text) => HOLDS_TESTS.test(text) || !text.trim());
  if (byName || byFolder) trace.add({ role: "tests", on: "existing", globs: [`/${glob}`] });
}

/** Spells extended globs such as `?(c|m)` and `+(spec|test)` with braces. */
const asGlob = (pattern: string) =>
  pattern.replace(/([?@+*])\(([^()]*)\)/g, (_, kind: string, choices: string) => {
    const list = choices.replaceAll("|", ",");
    return "?*".includes(kind) ? `{,${list}}` : `{${list},${list}}`;
  });
