// `bl loops list` and `bl loops search`. They read the index, and load nothing of the engine.
import type { PackageSummary } from "@bounded-loops/core/internal/prepare";
import { catalog, type Pinned } from "../catalog/shipped.ts";
import { table } from "../terminal/layout.ts";
import { type Line, printResult } from "../terminal/print.ts";

interface Filters {
  role?: string;
  gate?: string;
  rung?: string;
  keyless?: boolean;
  json?: boolean;
}

const fits = (wanted: string | undefined, values: (string | null)[]) =>
  wanted === undefined || values.some((value) => value?.toLowerCase() === wanted.trim().toLowerCase());

const filtered = ({ role, gate, rung, keyless }: Filters): Pinned[] =>
  catalog().filter(
    (loop) =>
      fits(role, loop.roles) && fits(gate, [loop.gate_kind]) && fits(rung, [loop.rung]) && (loop.keyless || !keyless),
  );

function show(loops: Pinned[], options: Filters): void {
  const known = (pick: (loop: Pinned) => string | string[]) => [...new Set(catalog().flatMap(pick))].sort().join(", ");
  printResult(options, loops, () =>
    loops.length > 0
      ? loopTable(loops)
      : [
          "No loop in the catalog matches.",
          `Roles: ${known((loop) => loop.roles)}`,
          `Gates: ${known((loop) => loop.gate_kind ?? [])}`,
        ],
  );
}

export const list = (options: Filters): void => show(filtered(options), options);

export async function search(words: string[], { limit = 8, ...options }: Filters & { limit?: number }): Promise<void> {
  const found = (await import("../catalog/search.ts")).search(filtered(options), words.join(" "));
  return show(found.slice(0, limit), options);
}

export const loopTable = (loops: PackageSummary[]): Line[] =>
  table(
    ["NAME", "ROLE", "RUNG", "GATE", "DESCRIPTION"],
    loops.map((loop) => [
      loop.name,
      loop.roles.join(","),
      loop.rung ?? "",
      loop.gate_kind ?? "",
      loop.error ? `error: ${loop.error}` : loop.description,
    ]),
  );
