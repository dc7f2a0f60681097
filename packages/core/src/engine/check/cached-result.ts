// Caches the results of extra gate runs, so that only a repository's first run pays for them.
import { readFileSync } from "node:fs";
import path from "node:path";
import type * as z from "zod";
import { writeAtomically } from "../../system/disk.ts";
import type { Project } from "../../system/project.ts";
import { digestOfJson, sha256 } from "../../system/sha256.ts";

export const resultCacheDir = ({ cacheDir, root }: Project): string =>
  path.join(cacheDir, "learned", sha256(root).slice(0, 12));

/** One cache entry. `inputs` is all that it depends on. */
export function cachedResult<Result>(project: Project, inputs: object, schema: z.ZodType<Result>) {
  const file = path.join(resultCacheDir(project), `${digestOfJson(inputs).slice(-32)}.json`);
  return {
    read(): Result | undefined {
      try {
        return schema.parse(JSON.parse(readFileSync(file, "utf8")));
      } catch {
        return undefined;
      }
    },
    write: (result: Result): void => writeAtomically(file, JSON.stringify(result)),
  };
}
