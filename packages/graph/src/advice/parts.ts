// The parts of a job, from its files or from a person's estimate.
import { existsSync, statSync } from "node:fs";
import { Refusal } from "@bounded-loops/core";
import { filesOf } from "../compile/for-each.ts";
import { MAX_SPAWNS } from "../manifest/node.ts";
import type { WorkloadPart } from "./advise.ts";

/** About right for English prose. Code and figures take more tokens. */
const BYTES_PER_TOKEN = 4;

/** The parts are the items that `for_each` would make of these files. None is opened. */
export function partsIn(given: string[]): WorkloadPart[] {
  const missing = given.find((file) => !existsSync(file));
  if (missing) throw new Refusal(`${missing} does not exist`);
  const bytes = new Map<string, number>();
  for (const [inner, file] of filesOf(given)) {
    const [name = ""] = inner.split("/");
    bytes.set(name, (bytes.get(name) ?? 0) + statSync(file).size);
  }
  if (bytes.size === 0) throw new Refusal(`there is no file in ${given.join(", ")}`);
  return Array.from(bytes, ([name, size]) => ({ name, tokens: Math.ceil(size / BYTES_PER_TOKEN) }));
}

export function equalParts(count: number, tokensEach: number): WorkloadPart[] {
  if (count < 1 || count > MAX_SPAWNS) throw new Refusal(`--parts must be from 1 to ${MAX_SPAWNS}, got ${count}`);
  return Array.from({ length: count }, (_, index) => ({ name: `part ${index + 1}`, tokens: tokensEach }));
}
