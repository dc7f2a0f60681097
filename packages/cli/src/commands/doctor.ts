import { Refusal } from "@bounded-loops/core";
import { isolationOf } from "@bounded-loops/core/internal/prepare";
import { suggest } from "@bounded-loops/core/internal/system";
import { EXIT, type ExitCode } from "../exit.ts";
import {
  agentNames,
  checkAgent,
  checkGit,
  checkProjectGate,
  checkSandbox,
  checkSnaps,
  checkTools,
  type Finding,
  findSandbox,
  isSandboxed,
  programProblem,
} from "../health.ts";
import type { CommonOptions } from "../locate.ts";
import { engineFor } from "../plugins.ts";
import { table } from "../terminal/layout.ts";
import { type Line, oneLine, printNote, printResult, styled } from "../terminal/print.ts";

/** Only git and the sandbox are required: any command can be the worker, or the gate. */
export async function doctor(options: CommonOptions): Promise<ExitCode> {
  const engine = await engineFor(options);
  if (engine.untrusted) printNote(engine.untrusted.note);
  const found = findSandbox(engine);
  const [git, sandbox] = [checkGit(), checkSandbox(found)];
  const agents = await Promise.all(agentNames(engine).map((name) => checkAgent(engine, name, found)));
  const tools = checkTools(engine);
  const announce = (commands: string) => printNote(`running ${commands} in the sandbox, for a minute at most`);
  const project = git.ready && isSandboxed(engine, found) ? [await checkProjectGate(engine, announce)] : [];
  const ready = git.ready && (sandbox.ready || isolationOf(engine, undefined) === "none");
  const machine = [
    { name: "node", ready: true, detail: process.versions.node },
    git,
    sandbox,
    ...checkSnaps(engine, found),
  ];
  const worker = agents.some((agent) => agent.ready)
    ? ""
    : " No agent is ready, so name a worker with --agent-cmd or set one up.";
  printResult(options, { subcommand: "doctor", ready, machine, agents, tools, project }, () => [
    ...section("This machine", machine),
    ...section("Agents", agents),
    ...section("Tools for typed gates", tools),
    ...(project.length > 0 ? section("This project", project) : []),
    ready ? `Ready to run loops.${worker}` : styled("red", "Not ready."),
  ]);
  return ready ? EXIT.done : EXIT.failed;
}

/** For scripts: exits 1 unless the named agent could start a run. */
export async function preflight(runner: string | undefined, options: CommonOptions): Promise<ExitCode> {
  const engine = await engineFor(options);
  if (engine.untrusted) printNote(engine.untrusted.note);
  const known = agentNames(engine);
  if (runner !== undefined && !known.includes(runner))
    throw new Refusal(`there is no agent named ${runner}. ${suggest(runner, known)}`);
  const sandbox = findSandbox(engine);
  const machine = [checkGit(), checkSandbox(sandbox)];
  const agents = await Promise.all(
    (runner === undefined ? known : [runner]).map((name) => checkAgent(engine, name, sandbox)),
  );
  const ready = agents.some((agent) => agent.ready);
  printResult(options, { subcommand: "preflight", ready, machine, agents }, () => [
    ...section("This machine", machine),
    ...section("Agents", agents),
  ]);
  return ready || runner === undefined ? EXIT.done : EXIT.failed;
}

function section(title: string, findings: Finding[]): Line[] {
  const width = Math.max(0, ...findings.map(({ name }) => name.length)) + 2;
  const line = ({ name, ready, detail, from_documentation }: Finding): Line => [
    ready ? styled("green", "  ✓ ") : styled("yellow", "  - "),
    name.padEnd(width),
    oneLine(detail),
    styled("dim", from_documentation ? " (built from documentation)" : ""),
  ];
  return [styled("bold", title), ...findings.map(line), ""];
}

export async function gates(options: CommonOptions): Promise<void> {
  const { registry, env, untrusted } = await engineFor(options);
  if (untrusted) printNote(untrusted.note);
  const rows = Array.from(registry.gates, ([name, { kind, origin, version = null }]) => {
    const { description, programs = [] } = kind;
    const fix = programProblem(programs, env) ?? null;
    const dependencies = programs.map((program) => program.name);
    return { kind: name, available: fix === null, description, dependencies, origin, version, mend: fix };
  });
  const fixes = rows.flatMap((row) => (row.mend ? `${row.kind}: ${row.mend}` : []));
  printResult(options, { gates: rows }, () => [
    ...table(
      ["KIND", "READY", "ORIGIN", "VERSION", "DESCRIPTION"],
      rows.map((row) => [row.kind, row.available ? "yes" : "no", row.origin, row.version ?? "", row.description]),
    ),
    ...(fixes.length > 0 ? ["", ...fixes] : []),
  ]);
}
