import { type FileOrigin, Unreadable } from "./place.ts";

/** The same as core's limit on an input that it converts. The checker's process cannot load core. */
export const MAX_FILE_MB = 32;

export const MAX_FINDINGS = 1000;
/** Values in a YAML file once its aliases are written out. */
export const MAX_VALUES = 2_000_000;
const MAX_DEPTH = 100;

export const tooDeep = (origin: FileOrigin, line?: number) =>
  new Unreadable(origin, `The file is nested too deeply (the limit is ${MAX_DEPTH} levels). Flatten it.`, line);

export function limitDepth(depth: number, origin: FileOrigin, line?: number): void {
  if (depth > MAX_DEPTH) throw tooDeep(origin, line);
}
