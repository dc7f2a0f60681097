import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Project } from "@bounded-loops/test-support";
import { eventually } from "../samples.ts";

/** A worker's line that waits until the test lets it go on. */
export const WAITS = "touch waiting; until [ -f go ]; do sleep 0.05; done; rm waiting go";

/** Resolves, once a worker has come to WAITS, to the function that lets it go on. */
export async function workerWaits({ home }: Project) {
  const find = () => spawnSync("find", [`${home}/.cache`, "-name", "waiting"], { encoding: "utf8" }).stdout.trim();
  const tree = path.dirname(await eventually(find));
  return () => writeFileSync(path.join(tree, "go"), "");
}

/** Amends the last commit, and has git discard all that only the old one held. */
export function rewriteHistory(repo: Project, files: Record<string, string>) {
  repo.write(files);
  repo.git("add", ...Object.keys(files));
  repo.git("commit", "--quiet", "--amend", "--message=Amended");
  repo.git("reflog", "expire", "--expire=now", "--all");
  repo.git("gc", "--quiet", "--prune=now");
}
