import { execFileSync } from "node:child_process";
import { describeWith, project } from "@bounded-loops/test-support";
import { describe } from "vitest";

export const MEND = "echo good > answer";
const IS_MENDED = "grep -q good answer";

/** A repository whose `sh check.sh` runs `first`, and then passes once MEND has run. */
export const checking = (first: string, files = {}, env = {}) =>
  project({ answer: "bad\n", "check.sh": `set -e\n${first}\n${IS_MENDED}\n`, ...files }, { env, control: true });

export const once = (repo, worker = MEND, ...flags) =>
  repo.until("sh check.sh", worker, "--max-iterations=1", ...flags);

export const shell = (repo, script: string) =>
  execFileSync("sh", ["-ec", script], { cwd: repo.dir, env: repo.env, encoding: "utf8" });

const outputs = (repo, result, type) =>
  repo.events(result).flatMap((event) => (event.type === type ? (event.verdict?.output ?? event.output ?? "") : []));
export const workerSaid = (repo, result) => outputs(repo, result, "lap.worked").join("");
export const gateSaid = (repo, result) => outputs(repo, result, "lap.judged");

/** A suite that runs in the sandbox with overlays and without. It is handed the variables that choose. */
export const withAndWithoutOverlays = (title: string, suite) =>
  describeWith(["bubblewrap"], title, () =>
    describe.each(["on", "off"])("with overlays %s", (overlays) => suite({ BOUNDED_LOOPS_OVERLAYS: overlays })),
  );
