// Caches the results of extra gate runs, so that only a repository's first run pays for them.

import path from "node:path";
import type * as z from "zod";
import { tryReadJson, writeAtomically } from "../../system/disk.ts";
import type { Project } from "../../system/project.ts";
import { digestOfJson, sha256 } from "../../system/sha256.ts";

export const resultCacheDir = ({ cacheDir, root }: Project): string =>
  path.join(cacheDir, "learned", sha256(root).slice(0, 12));

/** One cache entry. `inputs` is all that it depends on. */
export function cachedResult<Result>(project: Project, inputs: object, schema: z.ZodType<Result>) {
  const file = path.join(resultCacheDir(project), `${digestOfJson(inputs).slice(-32)}.json`);
  return {
    read: () => tryReadJson(file, schema),
    write: (result: Result): void => writeAtomically(file, JSON.stringify(result)),
  };
}
