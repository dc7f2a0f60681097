import type { Language, Parse, SyntaxNode } from "../../syntax/node.ts";
import { firstMissing, type Texts } from "./part.ts";

export const UNPARSED =
  "it does not parse, so the tests in it cannot be compared with the original. Fix its syntax, and keep it under 2 MB";

const errorsIn = (root: SyntaxNode) => root.errors().map(({ parent, text }) => `${parent?.type} ${text}`);

/**
 * The trees of both sides of an edit to a file that holds tests; undefined if they cannot be trusted. The new side may
 * have no error but those of the old, which may be syntax that the grammar lacks. An error can hide the tests after it,
 * so `tests` is then the old text from the line on which `firstTest` matches.
 */
export async function parseEdit({ before, after }: Texts, language: Language, parse: Parse, firstTest?: RegExp) {
  const [old, now] = [await parse(language, before), await parse(language, after)];
  if (!old || !now) return undefined;
  const [oldErrors, newErrors] = [errorsIn(old), errorsIn(now)];
  if (firstMissing(newErrors, oldErrors) !== undefined) return undefined;
  const start = firstTest ? before.search(firstTest) : -1;
  if (oldErrors.length === 0 || start < 0) return { old, tests: old, now };
  const tests = await parse(language, before.slice(before.lastIndexOf("\n", start) + 1));
  if (tests?.errors().length === 0) return { old, tests, now };
  return oldErrors.length === newErrors.length ? { old, tests: old, now } : undefined;
}
