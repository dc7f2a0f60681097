import { createInterface } from "node:readline/promises";
import { Refusal } from "@bounded-loops/core";
import { showCount, showDuration, showLimits, showSize, someOf } from "@bounded-loops/core/internal/model";
import type { Preview } from "@bounded-loops/core/internal/prepare";
import { redactor } from "@bounded-loops/core/internal/system";
import { askMonitor, isFromMonitor } from "../monitor/ask.ts";
import { facts, type Rows, showCaps } from "./layout.ts";
import { logStream, noteLine, oneLine, printTo, styled } from "./print.ts";

const FROM_DOCUMENTATION = "this runner was built from documentation, and not tested with the agent itself";

/** Shows what is about to run, and returns only if the person agrees. */
export async function consent(
  title: string,
  preview: Preview,
  options: { yes?: boolean; json?: boolean; notify?: string | false },
  more: Rows = {},
): Promise<void> {
  const { rows: own, hints } = describePreview(preview);
  const rows = { ...own, ...more, notify: options.notify && redactor(process.env)(options.notify) };
  if (isFromMonitor()) return askMonitor(title, [{ rows, hints }]);
  const notes = hints.map(noteLine);
  printTo(logStream(options), styled("bold", oneLine(title)), ...facts(rows), ...notes, "");
  await askToStart(options);
}

export async function askToStart(options: { yes?: boolean }): Promise<void> {
  if (options.yes) return;
  if (!process.stdin.isTTY) throw new Refusal("there is no terminal to ask on. Add --yes to agree to the above.");
  if (!(await confirm("Start?"))) throw new Refusal("not started");
}

/** Asks on the terminal. Anything but a yes is a no. */
export async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await new Promise<string>((resolve) => {
    terminal
      .on("close", () => resolve(""))
      .question(`${question} [y/N] `)
      .then(resolve, () => resolve(""));
  });
  terminal.close();
  return /^y(es)?$/i.test(reply.trim());
}

export function describePreview(preview: Preview): { rows: Rows; hints: string[] } {
  const { worker, gate, sandbox, used, buildOutput = [], shared = [] } = preview;
  const names = (variables: string[]) => variables.join(", ") || "none";
  const rows = {
    task: preview.task,
    "goes on from": preview.from,
    worker: worker && [
      worker.label,
      ...(worker.demonstration ? ["a demonstration: no agent runs"] : []),
      ...(worker.fromDocumentation ? [FROM_DOCUMENTATION] : []),
    ],
    "billed to": worker?.account,
    "agent has": worker?.has,
    fallback: preview.fallbacks?.flatMap(describeFallback),
    race: describeRace(preview),
    aim: preview.measure?.toLowerCase() === preview.task?.toLowerCase() ? undefined : preview.measure,
    [preview.taskKind || preview.measure ? "checks" : "gate"]: [
      gate.label,
      ...(preview.taskKind ? ["tests that fail before any work are set aside"] : []),
    ],
    "may fail": preview.knownFailures?.map((pattern) => `${pattern} (if it fails at lap 0)`),
    build: preview.build && `${preview.build} (before each check)`,
    control:
      preview.control && "unless known to agree, the gate also runs on your untouched files as your shell would run it",
    reviewer: preview.reviewers?.flatMap(describeReviewer),
    outcome: preview.contract?.outcome,
    "source of truth": preview.contract?.sources,
    authority: preview.contract && [
      ...preview.contract.authority,
      ...(sandbox.name === "none" ? ["NOT ENFORCED without a sandbox, except for writes"] : []),
    ],
    plugins: preview.plugins.length > 0 && `${preview.plugins.join(", ")} (trusted: not sandboxed)`,
    setup: preview.setup && `${preview.setup} (with the network)`,
    protected: preview.protectedFiles.length > 0 ? preview.protectedFiles : "nothing",
    "held out":
      preview.heldOut.length > 0 &&
      preview.heldOut.join(", ") +
        (sandbox.name === "none" ? " (without a sandbox, a worker can still find them)" : ""),
    dependencies: someOf(preview.lent.filter((path) => !buildOutput.includes(path))),
    "build output": buildOutput.length > 0 && `${someOf(buildOutput)} (built again if the tests load it)`,
    shared: someOf(shared),
    "kept out": preview.quarantined.length > 0 && `${someOf(preview.quarantined)} (secrets; --share lets one in)`,
    isolation:
      sandbox.name === "none"
        ? [`NONE: commands run with your own rights, in separate trees`, sandbox.why]
        : sandbox.name,
    network: [...(worker ? [`worker: ${showNetwork(worker.network)}`] : []), `gate: ${showNetwork(gate.network)}`].join(
      "; ",
    ),
    forwarded: [
      ...(worker ? [`to the worker: ${names([...worker.variables, ...(worker.copies ?? [])])}`] : []),
      `to the gate: ${names(gate.variables)}`,
    ].join("; "),
    "at most": worker ? worstCase(preview) : worstCheck(preview),
    "used so far":
      used &&
      Object.entries(used)
        .map(([bound, use]) => `${bound} ${use}`)
        .join(", "),
    approval:
      worker &&
      preview.needsApproval &&
      (preview.taskKind
        ? "the result waits for you, with any changes to tests and checks shown first"
        : "a pass waits for you"),
  };
  return { rows, hints: preview.hints };
}

function describeFallback(fallback: NonNullable<Preview["fallbacks"]>[number]): string[] {
  const { label, account = "whoever its command bills", network, variables, copies = [], has = [] } = fallback;
  return [
    `${label}, billed to ${account}`,
    `  network: ${showNetwork(network)}; forwarded: ${[...variables, ...copies].join(", ") || "none"}`,
    ...has.map((line) => `  ${line}`),
    ...(fallback.fromDocumentation ? [`  ${FROM_DOCUMENTATION}`] : []),
  ];
}

function describeRace({ race, worker, fallbacks = [], bounds }: Preview): string[] | undefined {
  if (!race || !worker) return undefined;
  const workers = [worker, ...fallbacks];
  const inTurn = Array.from({ length: race }, (_, index) => `${index + 1}: ${workers[index % workers.length]?.label}`);
  return [
    `${race} workers at once, each on its own tree`,
    ...(fallbacks.length > 0 ? inTurn : []),
    ...(bounds.max_iterations < race ? [`only ${bounds.max_iterations} can start, since each turn is a lap`] : []),
  ];
}

function describeReviewer(reviewer: NonNullable<Preview["reviewers"]>[number]): string[] {
  const { label, demonstration, account = "whoever its command bills", network, variables, copies = [] } = reviewer;
  if (demonstration) return [`${label} (a demonstration: no model is asked)`];
  return [
    `${label}, billed to ${account}, within the same caps`,
    `  network: ${showNetwork(network)}; forwarded: ${[...variables, ...copies].join(", ") || "none"}`,
  ];
}

function worstCheck({ bounds: { gate_timeout_s, max_tokens, max_cost_usd }, reviewers }: Preview): string[] {
  const caps = reviewers ? [showCaps(max_tokens, max_cost_usd)] : [];
  return [`${showDuration(gate_timeout_s * 1000)} for each check`, ...caps];
}

function showNetwork(network: string | string[]): string {
  if (typeof network === "string") return network;
  return network.length > 0 ? `only ${network.join(", ")}` : "none";
}

function worstCase({ bounds, worker, fallbacks = [], race, defaultCap }: Preview): string[] {
  const overshoot = [...new Set([worker, ...fallbacks].flatMap((each) => each?.overshoot ?? []))].join(", or ");
  const { max_tokens, max_cost_usd, max_memory_bytes, max_scratch_bytes } = bounds;
  const sizes = [
    ...(max_memory_bytes ? [`${showSize(max_memory_bytes)} of memory`] : []),
    ...(max_scratch_bytes ? [`${showSize(max_scratch_bytes)} of disk space`] : []),
  ];
  const isCapped = max_tokens !== null || max_cost_usd !== null;
  return [
    showLimits(bounds) + (race || fallbacks.length > 0 ? ", for all workers together" : ""),
    ...(defaultCap && !worker?.demonstration
      ? [
          `that cost is the default (--max-cost-usd); where the price is unknown, ${showCount(defaultCap.unpricedTokens)} tokens`,
          "a worker that reports no spend is held only by laps and time",
        ]
      : []),
    ...(bounds.turn_timeout_s ? [`${showDuration(bounds.turn_timeout_s * 1000)} for each turn`] : []),
    ...(sizes.length > 0 ? [`${sizes.join(" and ")} for each command`] : []),
    ...(isCapped && overshoot
      ? [`${race ? `each of the last ${race} turns` : "the last turn"} can pass a cap by ${overshoot}`]
      : []),
  ];
}

let answer: Promise<boolean> | undefined;

/** Asks, once for a whole command, whether to continue without a sandbox. With no terminal the answer is no. */
export function askUnsandboxed(why: string): Promise<boolean> {
  if (!process.stdin.isTTY) return Promise.resolve(false);
  if (!answer) printTo(process.stderr, [styled("yellow", "There is no sandbox: "), why]);
  answer ??= confirm("Continue without one, so that commands can read and change all that you can?");
  return answer;
}
