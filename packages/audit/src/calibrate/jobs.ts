// The jobs that a calibration tries.
import { posix } from "node:path";
import type { Job } from "@bounded-loops/core/internal/prepare";
import { isWithin } from "@bounded-loops/core/internal/system";
import type { PlacedCase } from "./place.ts";

/** Cases kept in the repository stay out of its tree, where a gate might run them or a reviewer read their labels. */
export function withoutCases(job: Job, paths: readonly string[]): Job {
  const hidden = new Set(paths);
  const isHidden = (file: string): boolean => hidden.has(file) || (file.length > 1 && isHidden(posix.dirname(file)));
  const files = job.source.files.filter((path) => !isHidden(job.source.files.fileOf(path)));
  return job.repository ? { ...job, source: { ...job.source, files } } : job;
}

/** The job whose base is this case, as `bl check --input` would make it. */
export function startingFrom(job: Job, { name, overlay, standsFor }: PlacedCase): Job {
  const files = job.source.files.filter((path) => !standsFor || !isWithin(standsFor, path));
  files.place(overlay);
  // A checker tells a file's format by the name that its owner gave it.
  const inputs = Object.entries(job.package?.inputs ?? {}).map(([port, { path, ...rest }]) => [
    port,
    path === standsFor && overlay.has(path) ? { path, name: posix.basename(name) } : { path, ...rest },
  ]);
  return {
    ...job,
    source: { ...job.source, files },
    package: job.package && { ...job.package, inputs: Object.fromEntries(inputs) },
  };
}
