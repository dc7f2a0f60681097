import { readFileSync, statSync } from "node:fs";
import { CommandLine } from "@bounded-loops/core";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { sha256 } from "@bounded-loops/core/internal/system";

/** Larger files are programs that were installed, and are known by their size and time. */
const SCRIPT_BYTES = 1 << 20;
/** The keys under which requests, gates and runners hold a command. */
const COMMAND_KEYS = new Set(["agent_cmd", "argv", "command", "gate_override", "gates", "run", "setup"]);

/** A digest of where a run happens, its config, `facts`, and each script that a command names by its absolute path. */
export function launchDigest({ cwd, project, config }: Engine, ...facts: unknown[]): string {
  const scripts = new Set<string>();
  const text = JSON.stringify([cwd, project.root, config, ...facts], (key, value: unknown) => {
    if (COMMAND_KEYS.has(key)) for (const file of pathsIn(value)) scripts.add(file);
    return value;
  });
  return sha256(JSON.stringify([text, Array.from(scripts, contentOf)]));
}

const pathsIn = (commands: unknown): string[] =>
  [commands]
    .flat()
    .flatMap((each) => (typeof each === "string" ? [each, ...(CommandLine.safeParse(each).data ?? [])] : []))
    .filter((word) => word.startsWith("/"));

function contentOf(file: string): string | null {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return null;
    return stats.size > SCRIPT_BYTES ? `${stats.size} ${stats.ctimeMs}` : sha256(readFileSync(file));
  } catch {
    // A word that starts with a slash need not be a file, or one that can be read.
    return null;
  }
}
