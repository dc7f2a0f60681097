// What this machine has for running loops, and the fix for what it lacks. Nothing here calls a model.

import { realpathSync } from "node:fs";
import path from "node:path";
import type { Program } from "@bounded-loops/core";
import { missingProgram } from "@bounded-loops/core/internal/plugin";
import { chooseRunner, type Engine } from "@bounded-loops/core/internal/prepare";
import { chooseSandbox } from "@bounded-loops/core/internal/sandbox";
import { allowedEnvironment, execSync, findProgram, messageOf } from "@bounded-loops/core/internal/system";

/** The first with `rev-parse --show-object-format` and SHA-256 repositories. */
const MIN_GIT = [2, 29] as const;
const PROBE_MS = 20_000;

/** Programs that tests are run with, and that are also published as snaps. */
const TOOLCHAINS = [
  ...["node", "npm", "yarn", "bun", "deno", "uv", "go", "cargo", "rustup", "java", "gradle", "kotlinc"],
  ...["cmake", "dotnet", "ruby", "dart", "flutter", "zig"],
];

export interface Finding {
  name: string;
  ready: boolean;
  /** What was found or, if it is not ready, what is wrong and how to fix it. */
  detail: string;
  from_documentation?: boolean;
}

export function checkGit(): Finding {
  const stdout = execSync("git", ["--version"]).stdout ?? "";
  const [version, major = 0, minor = 0] = /(\d+)\.(\d+)\S*/.exec(stdout) ?? [];
  const ready = (Number(major) - MIN_GIT[0] || Number(minor) - MIN_GIT[1]) >= 0;
  const found = version ?? "not found";
  return { name: "git", ready, detail: ready ? found : `${found}. Install git ${MIN_GIT.join(".")} or later.` };
}

export function checkSandbox({ project, env }: Engine): Finding {
  const sandbox = chooseSandbox("auto", project.cacheDir, env);
  if (sandbox.name === "none") return { name: "sandbox", ready: false, detail: sandbox.why };
  const how = sandbox.name === "bubblewrap" && sandbox.overlays ? "through overlays" : "as private copies";
  return { name: "sandbox", ready: true, detail: `${sandbox.name}; dependencies are shared ${how}` };
}

/** A snap's command is a link to `snap`, whose launcher needs privileges that no command has under bubblewrap. */
export function checkSnaps({ project, env }: Engine): Finding[] {
  const snaps = TOOLCHAINS.filter((name) => {
    const program = findProgram(name, env);
    return program && path.basename(realpathSync(program)) === "snap";
  });
  if (snaps.length === 0 || chooseSandbox("auto", project.cacheDir, env).name === "none") return [];
  const detail = `a snap cannot start in the sandbox. Install another copy of ${snaps.join(", ")}, and put it first on PATH.`;
  return [{ name: "snaps", ready: false, detail }];
}

/** What is wrong with these programs and how to fix it, if one is missing or fails its probe. */
export function programProblem(programs: readonly Program[], env: Engine["env"]): string | undefined {
  const missing = missingProgram(programs, env);
  if (missing) return missing;
  // Run outside the project, so that none of its files is loaded in place of the tool's.
  const how = { cwd: "/", env: allowedEnvironment(env, [], false), stdio: "ignore", timeout: PROBE_MS } as const;
  const lacking = programs.find(({ name, probe }) => probe && execSync(name, probe, how).failed);
  return lacking && `${lacking.name} is on PATH but lacks what is needed. Install it with: ${lacking.install}`;
}

/** The runners that start an agent's own program: the built-in ones, plugins' and the config's. */
export function agentNames({ registry, config }: Engine): string[] {
  const kinds = [...registry.runners].flatMap(([name, { kind }]) =>
    kind.programs?.length && kind.options.safeParse({}).success ? name : [],
  );
  return [...new Set([...kinds, ...Object.keys(config.runners)])];
}

export async function checkAgent(engine: Engine, name: string): Promise<Finding> {
  const { registry, env } = engine;
  const from_documentation = registry.runners.get(name)?.kind.fromDocumentation ?? false;
  const found = (ready: boolean, detail: string) => ({ name, ready, detail, from_documentation });
  const absent = missingProgram(registry.runners.get(name)?.kind.programs ?? [], env);
  if (absent) return found(false, absent);
  try {
    const { made, programs } = await registry.runner(chooseRunner(engine, undefined, { runner: name }), {
      env,
      packageDir: undefined,
      inputs: {},
    });
    const missing = programProblem(programs, env);
    if (missing) return found(false, missing);
    return found(
      !made.lacksAccount,
      made.lacksAccount || !made.account ? (made.account ?? made.label) : `billed to ${made.account}`,
    );
  } catch (error) {
    return found(false, messageOf(error));
  }
}

export const checkTools = ({ registry, env }: Engine): Finding[] =>
  [...registry.gates].flatMap(([name, { kind }]) => {
    const missing = programProblem(kind.programs ?? [], env);
    return kind.programs?.length
      ? { name, ready: !missing, detail: missing ?? `found ${kind.programs.map((program) => program.name).join(", ")}` }
      : [];
  });
