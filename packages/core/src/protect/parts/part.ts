import type { Edit, Rule } from "../../model/protection.ts";
import type { Tree } from "../paths/tree.ts";

/** Judges an edit to a file of which only a part is protected. The result is advice for the worker, if it is dropped. */
export type Part = (edit: Edit, rule: Rule, tree: Tree) => Promise<string | undefined>;

export interface Texts {
  path: string;
  /** Empty where there is no file. */
  before: string;
  after: string;
}

const MOST_CHARACTERS = 32 * 1024 * 1024;

/** A part that compares the two texts. A link is refused, since its target could change unseen. */
export const comparing =
  (compare: (texts: Texts, rule: Rule, tree: Tree) => string | undefined | Promise<string | undefined>): Part =>
  async ({ path, before, after }, rule, tree) => {
    if (after?.link) return "the gate depends on what this file holds, so it cannot be a link. Make it a regular file";
    const text = (await after?.text()) ?? "";
    if (text.length > MOST_CHARACTERS) return "it is too large to compare with the original. Keep it under 32 MB";
    const old = before?.link ? await tree.text(path) : ((await before?.text()) ?? "");
    const plain = (raw: string) => raw.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
    return compare({ path, before: plain(old), after: plain(text) }, rule, tree);
  };

/** The first of `wanted` that `present` lacks, counting repeats. */
export function firstMissing(wanted: readonly string[], present: readonly string[]): string | undefined {
  const left = new Map<string, number>();
  for (const item of present) left.set(item, (left.get(item) ?? 0) + 1);
  return wanted.find((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}
