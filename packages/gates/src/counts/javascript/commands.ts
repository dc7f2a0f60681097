import type { GateContext } from "@bounded-loops/core";
import * as z from "zod";

const MAX_FILES = 200;
const Manifest = z.object({ scripts: z.record(z.string(), z.string()) });

/** A command, with the package scripts and Makefiles that it may lead to, as one text to search. */
export async function commandsOf(argv: readonly string[], files: readonly string[], { read }: GateContext) {
  const texts = [argv.join(" ")];
  for (const file of files.filter((name) => /(?:^|\/)(?:package\.json|[Mm]akefile)$/.test(name)).slice(0, MAX_FILES)) {
    const text = String((await read(file)) ?? "");
    texts.push(file.endsWith(".json") ? scriptsIn(text) : text);
  }
  return texts.join("\n");
}

function scriptsIn(manifest: string): string {
  try {
    return Object.values(Manifest.parse(JSON.parse(manifest)).scripts).join("\n");
  } catch {
    return "";
  }
}
