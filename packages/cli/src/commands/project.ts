import { existsSync } from "node:fs";
import { publicKeyFile } from "@bounded-loops/core/internal/ledger";
import { runDirs } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import { restoreRunsLink } from "@bounded-loops/core/internal/workspace";
import { loopsIn } from "../catalog.ts";
import { type CommonOptions, projectFor } from "../locate.ts";
import { facts } from "../terminal/layout.ts";
import { printResult } from "../terminal/print.ts";

const REASONS: Record<Project["origin"], string> = {
  flag: "named by --workspace",
  variable: "named by BOUNDED_LOOPS_WORKSPACE",
  existing: "the nearest folder that has a .bounded-loops",
  git: "the top of the git repository",
  cwd: "the current folder",
};

export const about = ({ dir, root, origin }: Project) => ({
  root: dir,
  project_root: root,
  origin,
  reason: REASONS[origin],
});

export function where(from: string | undefined, options: CommonOptions): void {
  const project = projectFor(options, from);
  restoreRunsLink(project);
  const counts = { runs: runDirs(project).length, loops: loopsIn(project.loopsDir).length };
  const places = {
    runs: project.runsDir,
    cache: project.cacheDir,
    config: project.configDir,
    public_key: publicKeyFile(project),
  };
  printResult(options, { ...about(project), exists: existsSync(project.dir), counts, ...places }, () =>
    facts({
      project: `${project.root} (${REASONS[project.origin]})`,
      runs: `${project.runsDir} (${counts.runs})`,
      loops: `${project.loopsDir} (${counts.loops})`,
      trees: places.cache,
      "your config": places.config,
      "public key": places.public_key,
    }),
  );
}
