import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { stemOf } from "@bounded-loops/core/internal/model";
import MiniSearch from "minisearch";
import type { Pinned } from "./shipped.ts";

const COMMON = new Set(
  "a all an and any are as be by check do for from has have i in is it make me my no not of on or our that the to want we with".split(
    " ",
  ),
);

const stem = (word: string) => (COMMON.has(word.toLowerCase()) ? null : stemOf(word));

/** The loops that suit a task, the best first. It reads their names, roles, descriptions and READMEs. */
export function search(loops: Pinned[], task: string): Pinned[] {
  const index = new MiniSearch({ fields: ["name", "roles", "description", "readme"], processTerm: stem });
  for (const [id, loop] of loops.entries()) {
    const file = path.join(loop.path, "README.md");
    index.add({ ...loop, id, readme: existsSync(file) ? readFileSync(file, "utf8") : "" });
  }
  const results = index.search(task, {
    boost: { name: 4, roles: 3, description: 3 },
    prefix: (term) => term.length > 3,
    fuzzy: (term) => (term.length > 5 ? 1 : false),
  });
  const best = results[0]?.score ?? 0;
  return results.filter(({ score }) => score >= best / 10).flatMap(({ id }) => loops[id] ?? []);
}
