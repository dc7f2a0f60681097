// A preview as an agent gets it, with whatever goes beyond the usual spelled out.
import type { Bounds } from "@bounded-loops/core";
import { shorten, showLimits } from "@bounded-loops/core/internal/model";
import type { Job, Preview } from "@bounded-loops/core/internal/prepare";
import type { PreviewMessage } from "./protocol.ts";

const TASK_CHARS = 2000;
const MAX_PATHS = 30;
const CEILINGS = ["max_iterations", "max_wallclock_s", "max_tokens", "max_cost_usd", "gate_timeout_s"] as const;

/** What a call, or a manifest that came with it, asks of one loop. */
export interface CallOptions {
  /** Its name, or its options. */
  runner?: string | object;
  agent_cmd?: string;
  gate_override?: string;
  scope?: string[];
  allow?: string[];
  answer?: string;
  /** Whether the run has paused because its source of truth moved. */
  hasDrifted?: boolean;
}

/** What the request is compared with. */
export interface PreviewBase {
  /** The loop's own bounds, the defaults, or those of the run that is to be resumed. */
  bounds: Bounds;
  job?: Pick<Job, "task" | "package" | "pathRules" | "runner">;
  trees?: { base: string; package: string | undefined };
}

const capped = (paths: string[]) =>
  paths.length > MAX_PATHS ? [...paths.slice(0, MAX_PATHS), `and ${paths.length - MAX_PATHS} more`] : paths;

export function showPreview(
  launch: CallOptions,
  preview: Preview,
  previewBase: PreviewBase,
): PreviewMessage["preview"] {
  // What is not named here is passed on as it is, so that nothing a terminal would show is kept from the agent.
  const {
    name,
    task: title,
    taskKind,
    worker,
    gate,
    sandbox,
    protectedFiles,
    heldOut,
    knownFailures,
    lent,
    quarantined,
    needsApproval,
    ...rest
  } = preview;
  const { job, trees } = previewBase;
  return {
    loop: name,
    task: job ? shorten(job.task, TASK_CHARS) : title,
    task_kind: taskKind,
    runner: worker?.label,
    agent_cmd: launch.agent_cmd,
    agent_has: worker?.has,
    billed_to: worker?.account,
    demonstration: worker?.demonstration,
    built_from_documentation: worker?.fromDocumentation,
    gate: gate.label,
    at_most: showLimits(preview.bounds),
    last_turn_can_pass_a_cap_by: worker?.overshoot,
    isolation: sandbox.name,
    network: { worker: worker?.network, gate: gate.network },
    forwarded: { worker: worker?.variables, gate: gate.variables },
    protected: protectedFiles,
    scope: launch.scope,
    held_out: heldOut,
    known_failures: knownFailures,
    lent: capped(lent),
    kept_out: capped(quarantined),
    answer: launch.answer,
    files: trees && { base_tree: trees.base, package: job?.package?.dir, package_digest: job?.package?.digest },
    ...rest,
    widens: wideningsOf(launch, preview, previewBase),
  };
}

export function wideningsOf(launch: CallOptions, preview: Preview, { bounds, job }: PreviewBase): string[] {
  const {
    worker,
    fallbacks = [],
    race,
    reviewers = [],
    gate,
    sandbox,
    setup,
    plugins,
    contract,
    knownFailures,
  } = preview;
  const runners = [...(worker ? [worker] : []), ...fallbacks, ...reviewers];
  const variables = [...new Set([...runners, gate].flatMap((each) => each.variables))];
  const copies = [...new Set(runners.flatMap((each) => each.copies ?? []))];
  // An agent can write a package, so what that asks for counts as much as what the call does.
  const ofPackage = job?.package && job;
  const released = launch.allow ?? ofPackage?.pathRules.allow ?? [];
  const runner = launch.runner ?? ofPackage?.runner?.spec;
  const hasOwnCommand = typeof runner === "object" && "agent_cmd" in runner && !worker?.demonstration;
  const command = launch.agent_cmd ?? (hasOwnCommand ? worker?.label : undefined);
  const sourceHosts = contract?.sourceHosts ?? [];
  return [
    sandbox.name === "none" && `No sandbox: commands run with the person's own rights (${sandbox.why})`,
    command !== undefined && `The worker is a command: ${command}`,
    fallbacks.length > 0 && `Further workers: ${fallbacks.map(({ label }) => label).join(", ")}`,
    race !== undefined && `${race} workers run at once, and the last turn of each can pass a cap`,
    launch.gate_override !== undefined && `The loop's own gate is replaced by: ${gate.label}`,
    released.length > 0 && `Released from protection: ${released.join(", ")}`,
    knownFailures !== undefined && `Tests that may go on failing: ${knownFailures.join(", ")}`,
    Boolean(launch.hasDrifted && launch.answer) && "The answer accepts that the source of truth has moved",
    ...raisedLimits(bounds, preview.bounds),
    variables.length > 0 && `Forwarded variables: ${variables.join(", ")}`,
    sandbox.name !== "none" && gate.network !== "none" && `The gate's network: ${[gate.network].flat().join(", ")}`,
    copies.length > 0 && `Copied from the person's home: ${copies.join(", ")}`,
    sourceHosts.length > 0 && `A source's command reads the person's own folder, and reaches ${sourceHosts.join(", ")}`,
    setup !== undefined && `A setup command runs with the network: ${setup}`,
    plugins.length > 0 && `Plugins run outside the sandbox: ${plugins.join(", ")}`,
    ...Object.values(job?.package?.inputs ?? {}).map(({ file }) => file !== undefined && `The worker is given ${file}`),
  ].filter((line) => line !== false);
}

export type Limits = Partial<Record<(typeof CEILINGS)[number], number | null>>;

export const raisedLimits = (before: Limits, after: Limits): string[] =>
  CEILINGS.filter((key) => (after[key] ?? Infinity) > (before[key] ?? Infinity)).map(
    (key) => `${key} rises from ${before[key]} to ${after[key]}`,
  );
