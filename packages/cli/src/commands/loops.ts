// `bl loops list` and `bl loops search`. They read the index, and load nothing of the engine.
import { catalog, type Pinned } from "../catalog/shipped.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { loopTable } from "../terminal/loop-table.ts";
import { printResult } from "../terminal/print.ts";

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

function show(loops: Pinned[], options: Filters): ExitCode {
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
  return EXIT.done;
}

export const list = (options: Filters): ExitCode => show(filtered(options), options);

export async function search(
  words: string[],
  { limit = 8, ...options }: Filters & { limit?: number },
): Promise<ExitCode> {
  const found = (await import("../catalog/search.ts")).search(filtered(options), words.join(" "));
  return show(found.slice(0, limit), options);
}
