// What extra runs of a gate have shown, kept in the cache so that only a repository's first run pays for them.
import { readFileSync } from "node:fs";
import path from "node:path";
import type * as z from "zod";
import { writeWhole } from "../../system/disk.ts";
import type { Project } from "../../system/project.ts";
import { digestOfJson, sha256 } from "../../system/sha256.ts";

export const learnedDirOf = ({ cacheDir, root }: Project): string =>
  path.join(cacheDir, "learned", sha256(root).slice(0, 12));

/** One answer. `question` is all that it depends on. */
export function learned<Answer>(project: Project, question: object, schema: z.ZodType<Answer>) {
  const file = path.join(learnedDirOf(project), `${digestOfJson(question).slice(-32)}.json`);
  return {
    read(): Answer | undefined {
      try {
        return schema.parse(JSON.parse(readFileSync(file, "utf8")));
      } catch {
        return undefined;
      }
    },
    write: (answer: Answer): void => writeWhole(file, JSON.stringify(answer)),
  };
}
