// The files that a reviewer is handed.
import type { ReviewContext, Verdict } from "@bounded-loops/core";
import picomatch from "picomatch";
import type { Rubric } from "./options.ts";

const MAX_FILES = 500;
const MAX_BYTES = 16 * 1024 * 1024;
const TOO_MUCH = `is over ${MAX_FILES} files or 16 MB, which is more than a reviewer can read`;

type View = Pick<ReviewContext, "files" | "changed" | "read">;
type ReviewFiles = Map<string, Buffer>;

/** Whether a path is this file, is in this folder, or matches this glob. */
export function named(pattern: string): (path: string) => boolean {
  const bare = pattern.replace(/\/$/, "");
  const matches = picomatch([bare, `${bare}/**`], { dot: true, nonegate: true });
  return (path) => path === bare || path.startsWith(`${bare}/`) || matches(path);
}

/** The artifact and the sources by their paths in the reviewer's tree, or the verdict that they are not fit to review. */
export async function readReviewFiles({ artifact, sources }: Rubric, view: View): Promise<ReviewFiles | Verdict> {
  // Sources come from the base, so that the worker cannot change what its work is held to.
  const facts = await gather(view, sources, "base", "sources");
  if (typeof facts === "string") return { status: "error", summary: `the source ${facts}` };
  const work = await gather(view, artifact, "snapshot", "artifact");
  if (typeof work !== "string") return new Map([...work, ...facts]);
  return { status: "fail", summary: work, findings: [{ id: "rubric/artifact", message: `Write the work: ${work}` }] };
}

async function gather(view: View, patterns: string[], from: "base" | "snapshot", folder: string) {
  const paths = [...new Set([...view.files, ...view.changed])].sort();
  const reviewFiles: ReviewFiles = new Map();
  let bytes = 0;
  for (const pattern of patterns) {
    let hasContent = false;
    for (const path of paths.filter(named(pattern))) {
      const content = await view.read(path, from);
      if (!content) continue;
      reviewFiles.set(`${folder}/${path}`, content);
      bytes += content.length;
      if (reviewFiles.size > MAX_FILES || bytes > MAX_BYTES) return `${patterns.join(", ")} ${TOO_MUCH}`;
      hasContent ||= /\S/.test(content.toString());
    }
    if (!hasContent) return `${pattern} is missing or empty`;
  }
  return reviewFiles;
}
