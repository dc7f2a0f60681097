import type { Rule } from "../model/protection.ts";

const MOST_PATHS = 60;

/** Merges rules that say the same of different files, or more of the same files, so that the plan stays small. */
export function compact(rules: readonly Rule[]): Rule[] {
  const byNames = merge(rules, "names");
  return merge(byNames, "globs").map((rule) => ({ ...rule, globs: generalise(rule.globs) }));
}

function merge(rules: readonly Rule[], list: "globs" | "names"): Rule[] {
  const merged = new Map<string, { rule: Rule; items: Set<string> }>();
  for (const rule of rules) {
    const { role, on, part, except } = rule;
    const key = JSON.stringify([role, on, part, except, list === "globs" ? rule.names : rule.globs]);
    const entry = merged.get(key) ?? { rule, items: new Set() };
    merged.set(key, entry);
    for (const item of rule[list] ?? []) entry.items.add(item);
  }
  return [...merged.values()].map(({ rule, items }) => (items.size > 0 ? { ...rule, [list]: [...items] } : rule));
}

/** Where many packages each have the same file, one glob stands for them all. */
function generalise(globs: string[]): string[] {
  if (globs.length <= MOST_PATHS) return globs;
  const shapeOf = (glob: string) => glob.replace(/^(\/[^/]+\/)[^/]+(?=\/)/, "$1*");
  const counts = new Map<string, number>();
  for (const glob of globs) counts.set(shapeOf(glob), (counts.get(shapeOf(glob)) ?? 0) + 1);
  return [...new Set(globs.map((glob) => ((counts.get(shapeOf(glob)) ?? 0) > 3 ? shapeOf(glob) : glob)))];
}
