import { TOOLS } from "../ecosystems/index.ts";
import { INTERPRETERS, LINTERS, SHELLS, WRAPPERS } from "../ecosystems/programs.ts";
import { nameOf } from "../paths/paths.ts";

/** The name that a program is known by: `python` for `.venv/bin/python3.12`, `vitest` for `vitest@3`. */
export const programName = (word: string) =>
  nameOf(word)
    .replace(/(?<=.)@.*/s, "")
    .replace(/^(python|pypy|pip|pytest)[-\d.]*$/, "$1");

/** Whether a word names a program that is worth following, wherever it stands. */
export function isKnownProgram(word: string): boolean {
  const name = programName(word);
  return TOOLS.has(name) || [SHELLS, INTERPRETERS, WRAPPERS, LINTERS].some((names) => names.has(name));
}
