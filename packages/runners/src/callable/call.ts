// What python_callable and module share: a small program in the sandbox imports the function and calls it.
import { existsSync } from "node:fs";
import { cp, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Host, Turn, WorkContext } from "@bounded-loops/core";

/** The caller passes the function's result on through $BL_REPORT, so it is metered as a shell worker is. */
export const METERING = {
  meters: "totals",
  overshoot: "one whole turn, unless it writes to $BL_REPORT as it goes",
} as const;

/** The first of these files or folders that the loop package has at its top. */
export function inPackage({ packageDir }: Host, ...names: string[]): string | undefined {
  return packageDir && names.map((name) => path.join(packageDir, name)).find(existsSync);
}

/** Copies only the worker's own code: the rest of the package may hold held-out checks or a recorded fix. */
export const copyInto = (folder: string, source: string) =>
  cp(source, path.join(folder, path.basename(source)), { recursive: true });

export interface Caller {
  interpreter: string[];
  fileName: string;
  source: string;
  args: string[];
}

/** Runs the caller, which ends its error output with one line of explanation whenever it exits with a failure. */
export async function call(label: string, caller: Caller, context: WorkContext): Promise<Turn> {
  const script = path.join(context.scratch, caller.fileName);
  await writeFile(script, caller.source);
  let lastError = "";
  const { code, output } = await context.exec([...caller.interpreter, script, ...caller.args], {
    stdin: context.prompt,
    onLine(line, stream) {
      context.doing(line);
      if (stream === "stderr") lastError = line.trim() || lastError;
    },
  });
  if (code === 0 || context.signal.aborted) return { outcome: "finished", output };
  const ending = code === null ? "a signal ended it" : lastError.slice(0, 500) || `it exited ${code}`;
  return { outcome: "failed", reason: `${label} failed: ${ending}`, output };
}
