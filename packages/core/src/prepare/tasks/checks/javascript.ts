import { packageManagerAt } from "../../../protect/ecosystems/package-manager.ts";
import { CommandLine } from "../../../system/command-line.ts";
import { type Candidate, type Findings, Folder } from "./folder.ts";
import { manifestOf, membersOf, stepsOfScript } from "./package-scripts.ts";
import { checkersIn, isFitToCheck, needsNetwork, stepsOf } from "./steps.ts";

/** The usual names for a script that runs the tests once, for a package whose `test` will not do. */
const OTHER_TEST_SCRIPTS = ["test:ci", "test-ci", "test:run", "test:once", "tests", "test:unit", "unit", "test:all"];
const TYPE_SCRIPT =
  /^(type-?check|(check|test|lint)[:-](types?|typecheck|tsc?)|(types?|typescript|tsc)[:-]check|ts[:-]?check|types|tsc)$/;
const LINT_SCRIPTS = ["lint", "lint:check", "lint:ci", "check:lint", "test:lint", "lint:js", "eslint", "eslint:check"];

const RUNNER = /^(\w+=\S* |cross-env )*(vitest|jest|mocha|ava|tap|uvu|jasmine|(node|tsx) (.* )?--test|bun test)(\s|$)/;
/** As npm writes it, or anything else that only prints. */
const PLACEHOLDER = /^(echo|exit|true|:)(\s|$)/;

/** Runners that watch unless they are told not to, each with the flag that tells it. */
const ENDING_FLAGS: [RegExp, string][] = [
  [/(^|\s)vitest(?![\w./:-]|.* (--)?run\b|.*--(no-)?watch)/, "--run"],
  [/\b(react-scripts|react-app-rewired|craco|rescripts) test\b(?!.*--watch)/, "--watchAll=false"],
  [/\bng test\b(?!.*--(no-)?watch)/, "--watch=false"],
  [/\bkarma start\b(?!.*--single-?run)/i, "--single-run"],
];

export function javascriptChecks(folder: Folder): Findings {
  if (!folder.find("package.json")) return { tests: [], others: [] };
  const installed = folder.findUpwards("node_modules", ".pnp.cjs");
  return {
    tests: testsOf(folder),
    others: installed ? [typeCheckOf(folder) ?? [], linterOf(folder) ?? []].flat() : [],
  };
}

const managerOf = ({ files, path }: Folder) =>
  packageManagerAt(path, (above) => manifestOf(new Folder(files, above)), files.exists);

const hasProgram = (folder: Folder, name: string) => folder.findUpwards(`node_modules/.bin/${name}`) !== undefined;

function script(folder: Folder, name: string): Candidate {
  const manager = managerOf(folder);
  const last = stepsOf(manifestOf(folder).scripts[name] ?? "").at(-1) ?? "";
  const flag = ENDING_FLAGS.find(([runner]) => runner.test(last))?.[1];
  // `bun test` is Bun's own runner, and not the script.
  const run = name === "test" && manager !== "bun" ? [] : ["run"];
  return {
    argv: [manager, ...run, name, ...(flag && manager === "npm" ? ["--"] : []), ...(flag ? [flag] : [])],
    source: `package.json scripts.${name}`,
    steps: stepsOfScript(folder, name),
    searchesUpwards: true,
  };
}

/** A program of the package's dependencies, started without a script. */
function program(folder: Folder, words: string[], source: string): Candidate {
  const start = words.findIndex((word) => !/^(\w+=|cross-env$)/.test(word));
  const variables = words.slice(0, start).filter((word) => word !== "cross-env");
  const launcher = { pnpm: ["pnpm", "exec"], yarn: ["yarn"], bun: ["bunx"] }[managerOf(folder)] ?? ["npx"];
  const isRuntime = ["node", "bun"].includes(words[start] ?? "");
  return {
    argv: [
      ...(variables.length > 0 ? ["env", ...variables] : []),
      ...(isRuntime ? [] : launcher),
      ...words.slice(start),
    ],
    source,
  };
}

const isUsable = ({ steps = [] }: Candidate) => isFitToCheck(steps) && !steps.every((step) => PLACEHOLDER.test(step));

function testsOf(folder: Folder): Candidate[] {
  const usable = (names: string[]) => names.map((name) => script(folder, name)).filter(isUsable);
  const [usual] = usable(["test", ...OTHER_TEST_SCRIPTS]);
  const offline = usual && !needsNetwork(usual.steps ?? []) ? usual : undefined;
  const found = offline ?? runnerInScript(folder) ?? usual ?? everyMember(folder);
  if (found) return [found];
  const named = usable(
    Object.keys(manifestOf(folder).scripts).filter(
      (name) => /^test[:-]/.test(name) && !TYPE_SCRIPT.test(name) && !/lint|format|watch|debug|:ui$/.test(name),
    ),
  );
  return named.length > 0 ? named : runnerWithoutScript(folder);
}

/** The test runner alone, out of a `test` script that watches, rewrites files or downloads. */
function runnerInScript(folder: Folder): Candidate | undefined {
  const step = stepsOfScript(folder, "test").find((each) => RUNNER.test(each));
  if (!step || membersOf(folder).length > 0) return undefined;
  const once = step
    .replace(/\s(--watch(All)?(=true)?|-u|--update(-?snapshots?)?)(?=\s|$)/gi, "")
    .replace(/(?<=\b(vitest|mocha|ava|tap)\b.*)\s-w(?=\s|$)/, "")
    .replace(/(?<=^|\s)vitest( (watch|dev|run))?(?=\s|$)/, "vitest run");
  const words = CommandLine.safeParse(once).data;
  return words && isFitToCheck([once]) ? program(folder, words, "package.json scripts.test") : undefined;
}

/** The runner without the package manager that starts it, for a caller that has `node_modules/.bin` on PATH. */
export function bareRunnerOf(folder: Folder): string[] | undefined {
  const argv = (runnerInScript(folder) ?? runnerWithoutScript(folder)[0])?.argv;
  const at = argv?.findIndex((word) => /^(npx|pnpm|yarn|bunx)$/.test(word)) ?? -1;
  return at < 0 ? argv : argv?.toSpliced(at, argv[at] === "pnpm" ? 2 : 1);
}

function everyMember(folder: Folder): Candidate | undefined {
  const members = membersOf(folder);
  const tested = members.filter((member) => Object.hasOwn(manifestOf(member).scripts, "test"));
  const scripts = tested.map((member) => script(member, "test"));
  if (scripts.length === 0 || !scripts.every(isUsable)) return undefined;
  // Yarn 1 fails at a package that lacks the script.
  const yarn = folder.find(".yarnrc.yml")
    ? "yarn workspaces foreach -A run test"
    : tested.length === members.length && "yarn workspaces run test";
  const command =
    { pnpm: "pnpm -r test", yarn, bun: "bun run --filter * test" }[managerOf(folder)] ??
    "npm test --workspaces --if-present";
  const steps = scripts.flatMap((each) => each.steps ?? []);
  return command ? { argv: command.split(" "), source: "package.json workspaces", steps } : undefined;
}

function runnerWithoutScript(folder: Folder): Candidate[] {
  const { dependencies, devDependencies } = manifestOf(folder);
  const runners = [["vitest", "run"], ["jest"], ["mocha"], ["ava"]]
    .filter(([name = ""]) => Object.hasOwn({ ...dependencies, ...devDependencies }, name))
    .map((words) => program(folder, words, `package.json lists ${words[0]}`));
  if (runners.length > 0) return runners;
  const file = ["", "test/", "tests/", "src/"]
    .flatMap((inner) => folder.names(inner).map((name) => inner + name))
    .find((name) => /([._-](test|spec)|^test\/[^/]*)\.[cm]?[jt]sx?$/.test(name));
  if (!file) return [];
  if (managerOf(folder) === "bun") return [{ argv: ["bun", "test"], source: file }];
  return /["']node:test["']/.test(folder.text(file)) ? [{ argv: ["node", "--test"], source: file }] : [];
}

function isInstalled(folder: Folder, { steps = [] }: Candidate): boolean {
  if (folder.findUpwards(".pnp.cjs")) return true;
  const places = [folder, ...membersOf(folder)];
  return checkersIn(steps).every(
    (name) => places.some((each) => hasProgram(each, name)) || folder.files.isOnPath(name),
  );
}

function typeCheckOf(folder: Folder): Candidate | undefined {
  const config = folder.text("tsconfig.json");
  const emits = (step: string) =>
    /(^|\s)tsc(\s|$)/.test(step) && !/--noEmit/i.test(step) && !/"noEmit"\s*:\s*true/.test(config);
  const scripts = Object.keys(manifestOf(folder).scripts)
    .filter((name) => TYPE_SCRIPT.test(name))
    .map((name) => ({ name, ...script(folder, name) }))
    // Under these two names, a script often builds or generates.
    .filter(
      ({ name, steps = [] }) => !/^(types|tsc)$/.test(name) || (checkersIn(steps).length > 0 && !steps.some(emits)),
    );
  if (scripts.length > 0) return scripts.find((each) => isUsable(each) && isInstalled(folder, each));
  // Plain tsc checks nothing through references, and cannot read a framework's own files.
  const isPlain =
    !/"references"/.test(config) && !["vue-tsc", "svelte-check", "astro"].some((name) => hasProgram(folder, name));
  return config && isPlain && hasProgram(folder, "tsc") && membersOf(folder).length === 0
    ? program(folder, ["tsc", "--noEmit"], "tsconfig.json")
    : undefined;
}

function linterOf(folder: Folder): Candidate | undefined {
  const names = LINT_SCRIPTS.filter((name) => Object.hasOwn(manifestOf(folder).scripts, name));
  if (names.length > 0)
    return names.map((name) => script(folder, name)).find((each) => isUsable(each) && isInstalled(folder, each));
  const eslint = folder.names().find((name) => /^eslint\.config\.[cm]?[jt]s$/.test(name));
  if (eslint && hasProgram(folder, "eslint")) return program(folder, ["eslint", "."], eslint);
  const biome = folder.find("biome.json", "biome.jsonc");
  return biome && hasProgram(folder, "biome") ? program(folder, ["biome", "lint", "."], biome) : undefined;
}
