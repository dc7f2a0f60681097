// No variable switches on a JavaScript runner's reporter, and arguments do not get through a package script, make or
// turbo. NODE_OPTIONS gets through all of them, so it loads a script that knows a runner's process when it is in one.
import { existsSync } from "node:fs";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import type { GateContext, TestResult } from "@bounded-loops/core";
import { Tally } from "../tally.ts";
import type { Run, TestRunner } from "../test-runner.ts";
import { commandsOf } from "./commands.ts";
import type { Hook } from "./hook.ts";
import { keepInChildren, start, toolsFor } from "./preload.ts";
import { withoutPasses } from "./quieten.ts";
import { readReports } from "./report.ts";

export const JAVASCRIPT_PROJECT = /(?:^|\/)(?:package\.json|(?:tests?\/.*|.*[._-](?:test|spec)|test)\.[cm]?[jt]sx?)$/;

const OTHER_LANGUAGES =
  /^(?:python[\d.]*|pytest|tox|uv|poetry|go|cargo|mvnw?|gradlew?|ctest|ruby|rake|rspec|bundle|php|phpunit|bats)$/;

interface Hooked {
  id: string;
  /** Matches the path of the script that starts it. */
  script?: RegExp;
  /** Matches a command that starts it. */
  command: RegExp;
  hook: Hook;
}

/** The reporter of a runner that runs on Node. */
export const throughPreload = (runner: Hooked): TestRunner["reporter"] => ({
  sign: JAVASCRIPT_PROJECT,
  async ask(run, context) {
    const { argv, folder, only } = run;
    if (OTHER_LANGUAGES.test(path.basename(argv[0] ?? ""))) return undefined;
    // Under Node's permission model, a process may not read the preload and would not start.
    if (/--(?:experimental-)?permission\b/.test(await commandsOf(argv, ["package.json"], context))) return undefined;
    const wanted = filesOf(only);
    const option = await install(runner, wanted, folder, context);
    return {
      append: { NODE_OPTIONS: option },
      // Turbo would keep the result of a narrowed task as that of the whole task.
      env: only && context.files.includes("turbo.json") ? { TURBO_CACHE: "local:r" } : undefined,
      narrows: wanted !== undefined,
      quieten: withoutPasses,
      report: async ({ code }, printed) =>
        (await readReports(path.join(folder, runner.id), code, context)) ??
        (printed && (await isFromTest(runner.command, run, context)) ? new Tally() : undefined),
    };
  },
});

/** The files that hold these tests; undefined in a whole run, or if one was read from text that gave no file. */
export function filesOf(tests: readonly TestResult[] | undefined): string[] | undefined {
  const files = tests?.flatMap(({ file }) => file ?? []);
  return files && files.length === tests?.length ? [...new Set(files)] : undefined;
}

/** Whether a summary with no report behind it was printed by a test: another runner reported, and nothing starts this one. */
export async function isFromTest(command: RegExp, { argv, folder }: Run, context: GateContext): Promise<boolean> {
  if (existsSync(path.join(folder, "unhooked"))) return false;
  const hasReport = (await readdir(folder, { recursive: true })).some((file) => /\.(?:jsonl|xml)$/.test(file));
  return hasReport && !command.test(await commandsOf(argv, context.files, context));
}

export const preloadOption = (folder: string): string =>
  `--require "${path.join(folder, "preload.cjs").replace(/["\\]/g, "\\$&")}"`;

/** Writes the preload and one runner's hook, and resolves to the option that loads them. */
async function install(
  { id, script, hook }: Hooked,
  wanted: string[] | undefined,
  folder: string,
  { cwd }: GateContext,
) {
  const option = preloadOption(folder);
  const settings = JSON.stringify({ folder, root: cwd, option });
  const files = {
    // The project may pin a Node that cannot parse the rest.
    "preload.cjs": 'if (parseInt(process.versions.node, 10) >= 16) require("./start.cjs");',
    "start.cjs": `(${start})({ ...${settings}, require, importUrl: (url) => import(url) }, ${toolsFor}, ${keepInChildren});`,
    [`hooks/${id}.cjs`]: `module.exports = { ...${JSON.stringify({ id, wanted })}, script: ${script}, hook: ${hook} };`,
  };
  for (const name of ["hooks", id]) await mkdir(path.join(folder, name), { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(path.join(folder, name), text);
  return option;
}
