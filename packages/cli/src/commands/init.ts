import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { type FirstDefaults, writeFirstDefaults } from "@bounded-loops/core/internal/prepare";
import { makeRunsDir } from "@bounded-loops/core/internal/workspace";
import { type CommonOptions, projectFor } from "../locate.ts";
import { engineFor } from "../plugins.ts";
import { printResult } from "../terminal/print.ts";
import { about } from "./project.ts";

const CONFIG = `# npm packages that add gates or runners. Nothing loads unless it is named here or in a loop.yaml.
# plugins = ["bounded-loops-plugin-example"]

# A model's price in US dollars for a million tokens, where the built-in table lacks it or you pay another.
# [prices."my-model"]
# input = 3
# output = 15

# Flags in snake case, so that each is given once. A flag that you type comes first.
# After you add a plugin, a command or access to this file, run: bl trust
[defaults]
# max_cost_usd = 5
`;

export async function init(from: string | undefined, options: CommonOptions): Promise<void> {
  const project = projectFor(options, from);
  const config = path.join(project.dir, "config.toml");
  const created = [config, project.loopsDir, path.join(project.dir, "runs")].filter((each) => !existsSync(each));
  const defaults = await writeFirstDefaults(await engineFor({ workspace: project.root }), CONFIG);
  makeRunsDir(project);
  mkdirSync(project.loopsDir, { recursive: true });
  const { added, choices = [] } = defaults;
  const document = {
    ...about(project),
    created,
    defaults: added,
    test_commands: choices.map(({ command }) => command),
  };
  printResult(options, document, () => {
    const done = [...created.map((each) => `created ${each}`), ...describeAdded(defaults)];
    return [...(done.length > 0 ? done : [`${project.dir} is set up already.`]), ...describeChoices(defaults)];
  });
}

function describeAdded({ added }: FirstDefaults): string[] {
  const lines = Object.entries(added).map(([key, value]) => `  ${key} = ${JSON.stringify(value)}`);
  return lines.length > 0 ? ["set under [defaults] in config.toml:", ...lines] : [];
}

function describeChoices({ choices }: FirstDefaults): string[] {
  if (!choices) return [];
  if (choices.length === 0)
    return ['No test command was found. Add yours under [defaults], as check = ["COMMAND"], and run: bl trust'];
  return [
    "There are several test commands. Add one under [defaults]:",
    ...choices.map(({ command, source }) => `  check = ${JSON.stringify([command])}  # ${source}`),
  ];
}
