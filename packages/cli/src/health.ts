// What this machine has for running loops, and the fix for what it lacks. Nothing here calls a model.

import { realpathSync } from "node:fs";
import path from "node:path";
import type { Program, Runner } from "@bounded-loops/core";
import { checkJob, runInEmptyTree } from "@bounded-loops/core/internal/engine";
import { missingProgram } from "@bounded-loops/core/internal/plugin";
import {
  checksOfProject,
  chooseRunner,
  type Engine,
  isolationOf,
  untilJob,
} from "@bounded-loops/core/internal/prepare";
import { chooseSandbox, type Sandbox } from "@bounded-loops/core/internal/sandbox";
import { allowedEnvironment, execSync, findProgram, messageOf } from "@bounded-loops/core/internal/system";

/** The first with `rev-parse --show-object-format` and SHA-256 repositories. */
const MIN_GIT = [2, 29] as const;
const PROBE_MS = 20_000;
const GATE_SECONDS = 60;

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

export const findSandbox = ({ project, env }: Engine): Sandbox => chooseSandbox("auto", project.cacheDir, env);

export function checkSandbox(sandbox: Sandbox): Finding {
  if (sandbox.name === "none") return { name: "sandbox", ready: false, detail: sandbox.why };
  const how = sandbox.name === "bubblewrap" && sandbox.overlays ? "through overlays" : "as private copies";
  return { name: "sandbox", ready: true, detail: `${sandbox.name}; dependencies are shared ${how}` };
}

/** A snap's command is a link to `snap`, whose launcher needs privileges that no command has under bubblewrap. */
export function checkSnaps({ env }: Engine, sandbox: Sandbox): Finding[] {
  const snaps = TOOLCHAINS.filter((name) => {
    const program = findProgram(name, env);
    return program && path.basename(realpathSync(program)) === "snap";
  });
  if (snaps.length === 0 || sandbox.name === "none") return [];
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

/** Whether runs would use the sandbox. Without one, nothing of a project's is started here. */
export const isSandboxed = (engine: Engine, sandbox: Sandbox): boolean =>
  sandbox.name !== "none" && isolationOf(engine, undefined) !== "none";

/** A program that names no probe may not know --version, so only its failing to start counts. */
async function sandboxProblem(engine: Engine, sandbox: Sandbox, { name, probe }: Program, { needs }: Runner) {
  const how = { reads: needs?.reads, signal: AbortSignal.timeout(PROBE_MS) };
  const { code, output } = await runInEmptyTree(engine, sandbox, [name, ...(probe ?? ["--version"])], how).catch(
    (error) => ({ code: 127, output: messageOf(error) }),
  );
  if (code === 0 || (!probe && code !== 126 && code !== 127)) return undefined;
  const why =
    output.trim().split("\n").slice(-3).join(" ") || (code === null ? "it did not answer" : `it exited ${code}`);
  return `${name} does not start in the sandbox (${why}). Let in what it needs with --share PATH, or install it again.`;
}

async function startProblem(engine: Engine, sandbox: Sandbox, programs: readonly Program[], runner: Runner) {
  if (!isSandboxed(engine, sandbox)) return programProblem(programs, engine.env);
  const problems = await Promise.all(programs.map((program) => sandboxProblem(engine, sandbox, program, runner)));
  return problems.find(Boolean);
}

/** Given the machine's `sandbox`, it also starts the agent's programs, as a run would. */
export async function checkAgent(engine: Engine, name: string, sandbox?: Sandbox): Promise<Finding> {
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
    const problem =
      missingProgram(programs, env) ??
      (made.lacksAccount
        ? (made.account ?? made.label)
        : sandbox && (await startProblem(engine, sandbox, programs, made)));
    return problem ? found(false, problem) : found(true, made.account ? `billed to ${made.account}` : made.label);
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

/** Runs the project's own checks in the sandbox. There is no control run, since nobody has agreed to one. */
export async function checkProjectGate(engine: Engine, onStart: (commands: string) => void): Promise<Finding> {
  const found = (ready: boolean, detail: string) => ({ name: "gate", ready, detail });
  try {
    const own = checksOfProject(engine);
    const commands = "checks" in own ? own.commands : own.tests.map(({ command }) => command);
    if (commands.length === 0) return found(false, "no test command was found here. bl until takes any command.");
    const job = untilJob(engine, { gates: "checks" in own ? own.checks : commands });
    const named = commands.join(", ");
    onStart(named);
    const { verdict } = await checkJob(engine, job, { bounds: { gate_timeout_s: GATE_SECONDS } });
    if (verdict.status === "pass") return found(true, `passes in the sandbox: ${verdict.summary}`);
    if (verdict.status === "error") return found(false, verdict.summary);
    if (verdict.findings.some(({ id }) => id === "timeout"))
      return found(
        false,
        `starts in the sandbox, but its result is not known: ${named} was ended after ${GATE_SECONDS} s`,
      );
    const advice = "If it passes in your shell, bl until names what the sandbox lacks.";
    return found(false, `fails in the sandbox: ${verdict.summary}. ${advice}`);
  } catch (error) {
    return found(false, messageOf(error));
  }
}
