// A command as a node's work. It is a loop of one turn, so it gets the loop's tree, sandbox, protection and gate.
import { lstatSync, mkdirSync, statSync } from "node:fs";
import { posix } from "node:path";
import { defineGate, defineRunner, Refusal, showCommand } from "@bounded-loops/core";
import type { Spec } from "@bounded-loops/core/internal/model";
import { gateRequest, type Job } from "@bounded-loops/core/internal/prepare";
import { isWithin } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import type { Outlined } from "../compile/outline.ts";
import type { CompileContext, NodeDefinition } from "./kind.ts";

const COMMAND_S = 600;

/** Runs the command and, if it did not write its one output itself, makes that of what it printed. */
const CAPTURE = `out=$1 printed=$2; shift 2; [ -z "$out" ] || rm -rf "$out"
"$@" >"$printed"; code=$?
[ -z "$out" ] || [ -e "$out" ] || cp "$printed" "$out"
tail -c 65536 "$printed"; exit $code`;

export const commandRunner = defineRunner({
  description: "The command of a graph's tool or publish.",
  options: z.strictObject({ run: z.array(z.string()).min(1), outputs: z.array(z.string()) }),
  create: ({ run, outputs }) => ({
    label: showCommand(run),
    meters: "totals",
    programs: run.slice(0, 1).flatMap((name) => (name.includes("/") ? [] : { name, install: "your package manager" })),
    async work({ exec, dir, cwd, scratch, prompt, doing }) {
      const [only = ""] = outputs.length === 1 ? outputs : [];
      // A tree holds no empty folder, and the command is told of both.
      for (const folder of [`${dir}/inputs`, `${dir}/outputs`])
        if (!lstatSync(folder, { throwIfNoEntry: false })) mkdirSync(folder);
      const argv = outputs.length === 0 ? run : ["sh", "-c", CAPTURE, "sh", only, `${scratch}/printed`, ...run];
      const env = { BL_GRAPH_INPUTS: `${cwd}/inputs`, BL_GRAPH_OUTPUTS: `${cwd}/outputs` };
      const { code, output } = await exec(argv, { env, stdin: prompt, onLine: doing });
      const turn = { output, total: { tokens: 0, costUsd: 0 } };
      if (code === 0) return { ...turn, outcome: "finished" };
      const ending = `${showCommand(run)} ${code === null ? "was killed" : `exited ${code}`}`;
      return {
        ...turn,
        outcome: "failed",
        reason: [ending, output.trim().split("\n").at(-1)].filter(Boolean).join(": "),
      };
    },
  }),
});

export const outputsGate = defineGate({
  description: "Passes if a graph's node wrote each of its outputs.",
  options: z.strictObject({ outputs: z.array(z.string()) }),
  create: ({ outputs }) => ({
    label: outputs.length > 0 ? `it wrote ${outputs.join(", ")}` : "it ended well",
    async check({ files }) {
      const missing = outputs.filter((output) => !files.some((file) => isWithin(output, file)));
      if (missing.length === 0) return { status: "pass", summary: ["it ended well", ...outputs].join(", and wrote ") };
      const findings = missing.map((file) => ({
        id: file,
        file,
        message: "write it, at a path that git does not ignore",
      }));
      return { status: "fail", summary: `${missing.join(", ")} was not written`, findings };
    },
  }),
});

export function defineCommand(
  node: Outlined,
  run: string[],
  fires: string | null,
  { baseFiles }: { baseFiles: Pick<CompileContext["baseFiles"], "forCommand"> },
): Omit<NodeDefinition<"tool">, "details"> & { job: Job } {
  const { id, declared, kind, place } = node;
  const nodeBase = baseFiles.forCommand(node);
  if (fires !== null) refuseUnrunnable(run, nodeBase);
  const subfolder = nodeBase.repository?.subfolder ?? "";
  const under = (folder: string, ports: string[]) =>
    Object.fromEntries(ports.map((port) => [port, posix.join(subfolder, folder, port)]));
  const made = kind === "tool" ? Object.keys(node.outputs) : [];
  const outputs = made.map((port) => `outputs/${port}`);
  const own = declared.gate ?? [];
  const gates: Spec[] = [
    ...(outputs.length > 0 || own.length === 0 ? [{ kind: "graph-outputs", outputs }] : []),
    ...own,
  ];
  const job = {
    ...nodeBase,
    name: id,
    task: declared.prompt ?? declared.description ?? `Run ${showCommand(run)}`,
    memory: "",
    plugins: [],
    gate: gateRequest(gates),
    runner: { spec: { kind: "graph-command", run, outputs }, where: () => place.where([...place.path, "run"]) },
    // The second turn is only for a command that a stop or a crash cut short, and that has no effect to repeat.
    bounds: { max_iterations: fires === null ? 2 : 1, max_wallclock_s: COMMAND_S, handoff_reserve_s: 0 },
    pathRules: {
      forbid: [posix.join(subfolder, "inputs/*")],
      allow: [`/${posix.join(subfolder, "outputs")}`],
      scope: [],
      heldOut: [],
    },
    setup: null,
    wantedEnv: [],
    gateNetwork: false,
    needsApproval: false,
    mustFailFirst: false,
    mustFinish: true,
  };
  return { job, fires, paths: { inputs: under("inputs", Object.keys(node.inputs)), outputs: under("outputs", made) } };
}

const INTERPRETER = /^(sh|bash|node|python3?|ruby|perl)$/;
const FILE_NAME = /^[^-].*\.\w+$/;

// An effect has one try, and often a person's approval before it, so a script that could not start is refused first.
function refuseUnrunnable(
  [program = "", operand = ""]: string[],
  { source, repository }: Pick<Job, "source" | "repository">,
): void {
  const isInterpreted = INTERPRETER.test(program) && FILE_NAME.test(operand);
  const script = isInterpreted ? operand : program;
  const isElsewhere = posix.isAbsolute(script) || isWithin("inputs", posix.normalize(script));
  if (isElsewhere || !(isInterpreted || script.includes("/"))) return;

  const path = posix.join(repository?.subfolder ?? "", script);
  const { tree } = source.files;
  const file = tree.leaf(path) && source.files.fileOf(path);
  const mode = file === undefined ? undefined : statSync(file, { throwIfNoEntry: false })?.mode;
  if (mode !== undefined && !isInterpreted && (mode & 0o100) === 0)
    throw new Refusal(`${script} is not executable. Run: chmod +x ${script}`);
  // It may lie in a shared dependency, or beyond a link.
  if ([...tree.links(), ...source.lent.map((shared) => shared.path)].some((each) => isWithin(each, path)) || file)
    return;
  throw new Refusal(
    `${script} is not in the ${repository ? "repository" : "manifest's folder"}. Add it or, if an earlier node writes it, run it with sh -c.`,
  );
}
