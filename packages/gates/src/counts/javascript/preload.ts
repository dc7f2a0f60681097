// What runs first in every Node process of a gate's command. Like a hook, each function here is copied as text.
import type { Hook, Tools } from "./hook.ts";

export interface Preload {
  require: NodeJS.Require;
  importUrl<Exports>(url: string): Promise<Exports>;
  folder: string;
  /** The tree, as commands see it. */
  root: string;
  /** What was added to NODE_OPTIONS. */
  option: string;
}

export interface Installed {
  id: string;
  /** Matches the script that starts this runner. The one without it is node:test, which can be in any script. */
  script?: RegExp;
  wanted?: string[];
  hook: Hook;
}

/** Runs the hook of the runner that this process is, if it is one. */
export function start(preload: Preload, makeTools: typeof toolsFor, keepOption: typeof keepInChildren): void {
  const { require, folder } = preload;
  const fs: Tools["node"]["fs"] = require("node:fs");
  if (!require("node:worker_threads").isMainThread || process.execArgv.includes("--test")) return;
  let script: string;
  try {
    script = fs.realpathSync(require.resolve(process.argv[1] ?? ""));
  } catch {
    return;
  }
  const root = fs.realpathSync(preload.root);
  const runners: Installed[] = fs.readdirSync(`${folder}/hooks`).map((name) => require(`${folder}/hooks/${name}`));
  const isOwnScript = script.startsWith(`${root}/`) && !/\/(?:node_modules|\.yarn)\//.test(script.slice(root.length));
  const text = isOwnScript ? fs.readFileSync(script, "utf8") : "";
  const declaresTests = text.includes("node:test") && /^(?:await |void )?(?:test|it|describe|suite)[.(]/m.test(text);
  const isTestFile = declaresTests || process.env.NODE_TEST_CONTEXT !== undefined;
  const runner = runners.find((each) => (isTestFile ? !each.script : each.script?.test(script)));
  const tools = makeTools({ ...preload, root }, script, runner);
  // These run tests that have no hook, or replay the output of runs that they have cached. Their text is read instead.
  const unhooked = /\/node_modules\/(?:tape?|@tapjs|jasmine|qunit|karma|@?playwright|@cucumber|nx|lerna|wireit)\//;

  // A runner that some other kind of test starts is part of that test.
  if (process.env.PYTEST_CURRENT_TEST || process.env.BATS_TEST_NAME) tools.hide();
  else if (runner) runner.hook(tools);
  else if (isOwnScript || unhooked.test(script)) {
    fs.writeFileSync(`${folder}/unhooked`, "");
    tools.hide();
  } else keepOption(preload);
}

export function toolsFor(
  { require, importUrl, folder, root, option }: Preload,
  script: string,
  runner?: Installed,
): Tools {
  const node: Tools["node"] = {
    fs: require("node:fs"),
    util: require("node:util"),
    asyncHooks: require("node:async_hooks"),
  };
  const Module = require("node:module");
  const name = `${process.hrtime.bigint().toString().padStart(20, "0")}-${process.pid}`;
  // Tests may replace these with mocks.
  const [{ openSync, writeSync }, { stringify }] = [node.fs, JSON];
  let report: number | undefined;

  const write: Tools["write"] = (entry) => {
    if (report === undefined) {
      report = openSync(`${folder}/${runner?.id}/${name}.jsonl`, "a");
      process.on("exit", (code) => write({ type: "exit", code: Number(process.exitCode ?? code) }));
    }
    const short = (_key: string, value: unknown) => (typeof value === "string" ? value.slice(0, 20_000) : value);
    writeSync(report, `${stringify(entry, short)}\n`);
  };

  return {
    script,
    wanted: runner?.wanted?.map((file) => require("node:path").join(root, file)),
    temporary: `${folder}/${name}`,
    node,
    write,
    load: async (specifier) =>
      importUrl(require("node:url").pathToFileURL(Module.createRequire(script).resolve(specifier)).href),
    onLoad(file, then) {
      const { load } = Module.prototype;
      let isDue = true;
      Module.prototype.load = function watched(this: NodeJS.Module, path: string) {
        load.call(this, path);
        if (!isDue || !file.test(path)) return;
        isDue = false;
        if (Module.prototype.load === watched) Module.prototype.load = load;
        then(this.exports);
      };
    },
    hide() {
      const { env } = process;
      env.NODE_OPTIONS = (env.NODE_OPTIONS ?? "").split(option).join("").trim();
      if (env.NODE_OPTIONS === "") delete env.NODE_OPTIONS;
      if (env.PATH) env.PATH = env.PATH.split(`${folder}/bun-shim:`).join("");
    },
    explain(error) {
      const { name, message, stack, diff, expected, actual }: Record<string, unknown> = Object(error);
      if (typeof message !== "string") return node.util.inspect(error);
      const shown = (value: unknown) => node.util.inspect(value, { depth: 4, maxArrayLength: 20 });
      const compared = String(diff).includes("\n") ? diff : `expected: ${shown(expected)}\nactual: ${shown(actual)}`;
      // A message of several lines has the values in it already.
      const values = expected === actual || message.trim().includes("\n") ? "" : compared;
      const frames = String(stack).match(/^\s+at .*/gm) ?? [];
      return [`${name ?? "Error"}: ${message}`.slice(0, 4000), String(values).slice(0, 4000), ...frames].join("\n");
    },
  };
}

/** Package scripts often set NODE_OPTIONS outright, which would drop the preload before it reaches the runner. */
export function keepInChildren({ require, option }: Preload): void {
  const { prototype } = require("node:child_process").ChildProcess;
  const { spawn } = prototype;
  // An assignment that starts a command, with no quote before it. The shell joins the quoted text to its value.
  const assignment = /^((?:[^"'`]*[;&|])?\s*(?:export +|env +|\w+=[^\s"'`]* +)*NODE_OPTIONS=)/;
  prototype.spawn = function (options: { args?: string[]; envPairs?: string[] }) {
    const args = options.args?.map((word, at, all) =>
      all[at - 1] === "-c" && /sh$/.test(all[0] ?? "") && !option.includes("'")
        ? word.replace(assignment, (start) => `${start}'${option} '`)
        : word,
    );
    const envPairs = options.envPairs?.map((pair) =>
      pair.startsWith("NODE_OPTIONS=") && !pair.includes(option) ? `${pair} ${option}` : pair,
    );
    return spawn.call(this, { ...options, args, envPairs });
  };
}
