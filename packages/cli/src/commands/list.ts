import path from "node:path";
import { summarizePackage } from "@bounded-loops/core/internal/prepare";
import { isLoop, loopsIn } from "../catalog.ts";
import { type CommonOptions, projectFor } from "../locate.ts";
import { printResult } from "../terminal/print.ts";
import { loopTable } from "./loops.ts";

export function list(dir: string | undefined, options: CommonOptions): void {
  const { loopsDir } = projectFor(options, dir);
  const folder = path.resolve(dir ?? ".");
  const found = [
    ...[folder].filter(isLoop),
    ...loopsIn(folder),
    ...loopsIn(path.join(folder, "loops")),
    ...(dir ? [] : loopsIn(loopsDir)),
  ];
  const loops = [...new Set(found)].map(summarizePackage);
  printResult(options, loops, () =>
    loops.length > 0 ? loopTable(loops) : ["No loop packages here. bl loops list shows the catalog."],
  );
}
