import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { publicKeyFile } from "@bounded-loops/core/internal/ledger";
import { runDirs } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import { makeRunsDir, restoreRunsLink } from "@bounded-loops/core/internal/workspace";
import { loopsIn } from "../catalog.ts";
import { type CommonOptions, projectFor } from "../locate.ts";
import { facts } from "../terminal/layout.ts";
import { printResult } from "../terminal/print.ts";

const CONFIG = `# The agent to use when no --runner is given.
# runner = "claude-code"

# npm packages that add gates or runners. Nothing loads unless it is named here or in a loop.yaml.
# After each change to this file, run: bl trust
# plugins = ["bounded-loops-plugin-example"]

# A model's price in US dollars for a million tokens, where the built-in table lacks it or you pay another.
# [prices."my-model"]
# input = 3
# output = 15
`;

const REASONS: Record<Project["origin"], string> = {
  flag: "named by --workspace",
  variable: "named by BOUNDED_LOOPS_WORKSPACE",
  existing: "the nearest folder that has a .bounded-loops",
  git: "the top of the git repository",
  cwd: "the current folder",
};

const about = ({ dir, root, origin }: Project) => ({ root: dir, project_root: root, origin, reason: REASONS[origin] });

export function init(from: string | undefined, options: CommonOptions): void {
  const project = projectFor(options, from);
  const config = path.join(project.dir, "config.toml");
  const created = [config, project.loopsDir, path.join(project.dir, "runs")].filter((each) => !existsSync(each));
  makeRunsDir(project);
  mkdirSync(project.loopsDir, { recursive: true });
  if (created.includes(config)) writeFileSync(config, CONFIG);
  printResult(options, { ...about(project), created }, () =>
    created.length > 0 ? created.map((each) => `created ${each}`) : [`${project.dir} is set up already.`],
  );
}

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
