import path from "node:path";
import { alwaysAsks } from "../model/approval.ts";
import type { Bounds } from "../model/bounds.ts";
import { describeAuthority, showSource } from "../model/contract.ts";
import type { Plan, Settings, TaskKind } from "../model/plan.ts";
import { reachable } from "../model/plan.ts";
import type { BaseFiles } from "../model/protection.ts";
import { describeMeasure } from "../model/text/measure.ts";
import type { Gate, Runner } from "../plugin/contract.ts";
import { showPlugin } from "../plugin/load.ts";
import type { Built } from "../plugin/registry.ts";
import { describeProtection } from "../protect/describe.ts";
import { showCommand } from "../system/command-line.ts";
import { isWithin } from "../system/disk.ts";
import { outputsAmong } from "../workspace/deps/outputs.ts";
import type { Engine } from "./config/engine.ts";
import type { PlanDraft } from "./draft.ts";
import { hostsOf } from "./egress.ts";
import { gateVariables } from "./gate-variables.ts";
import type { Resolved } from "./settings.ts";

interface RunnerPreview {
  label: string;
  account?: string;
  demonstration: boolean;
  fromDocumentation: boolean;
  overshoot?: string;
  network: "open" | string[];
  variables: string[];
  /** Files of the user's own that it is given. */
  copies?: string[];
  /** The instructions, skills, MCP servers and sub-agents that an agent has, one kind to a line. */
  has?: string[];
}

/** All that the user agrees to by starting a run. */
export interface Preview {
  name: string;
  /** The first line of the task, if the user named one, and the run whose result it goes on from. */
  task?: string;
  from?: string;
  /** Set for `bl do`. */
  taskKind?: TaskKind;
  /** Set for `bl improve`: the command, its number and which way that is to go. */
  measure?: string;
  /** Absent when only the gate will run. */
  worker?: RunnerPreview;
  /** The workers that come after it, in order. */
  fallbacks?: RunnerPreview[];
  /** How many work at once, if more than one. */
  race?: number;
  /** The runners that will score the work. Their spend counts against the bounds. */
  reviewers?: RunnerPreview[];
  contract?: { outcome: string; sources: string[]; sourceHosts: string[]; authority: string[] };
  gate: { label: string; network: "none" | "open" | string[]; variables: string[] };
  /** Name and version of each plugin that was loaded by name. Their own code runs outside the sandbox. */
  plugins: string[];
  setup?: string;
  protectedFiles: string[];
  heldOut: string[];
  /** The patterns of the tests that may go on failing. */
  knownFailures?: string[];
  /** The ignored files and folders that are shared with the trees, and those of them that are build output. */
  lent: string[];
  buildOutput?: string[];
  /** What the user added with --share. */
  shared?: string[];
  /** The command that the user gave to run before each check. */
  build?: string;
  /** True if the gate will also run on the base with the user's own variables, network and files. */
  control?: boolean;
  quarantined: string[];
  /** With no sandbox, `why` says what is missing and how to get it. */
  sandbox: { name: "bubblewrap" | "seatbelt" } | { name: "none"; why: string };
  bounds: Bounds;
  /** Set if the cap on cost is the default one: how many tokens stand in for it where the price is unknown. */
  defaultCap?: { unpricedTokens: number };
  /** What earlier sessions of the run have used of those bounds. */
  used?: Record<string, string>;
  needsApproval: boolean;
  hints: string[];
}

interface PreviewOptions extends Pick<Resolved, "sandbox"> {
  settings: Pick<
    Settings,
    | "bounds"
    | "default_cap"
    | "env"
    | "gate_network"
    | "egress"
    | "share"
    | "build"
    | "control"
    | "known_failures"
    | "race"
  >;
  runner?: Resolved["runner"];
  fallbacks?: Resolved[];
}

interface Subject {
  plan: PlanDraft["outline"] | Plan;
  gate: Gate;
  reviewers?: readonly Built<Runner>[];
  baseFiles: BaseFiles;
  hints?: string[];
  packageDir?: string;
}

export function preview(
  { env, named, remote, project, untrusted }: Engine,
  { plan, gate, reviewers = [], baseFiles, hints = [], packageDir }: Subject,
  { settings, runner, fallbacks = [], sandbox }: PreviewOptions,
): Preview {
  // On Temporal the values are a worker's, so a variable that is unset here is forwarded all the same.
  const isSet = (name: string) => env[name] !== undefined || (remote !== undefined && settings.env.includes(name));
  const set = (names: string[]) => [...new Set(names)].filter(isSet);
  const hosts = hostsOf(gate);
  const isOpen = settings.gate_network || sandbox.name === "none";
  const shown = (made: Runner, fromDocumentation: boolean, network: RunnerPreview["network"]): RunnerPreview => ({
    label: made.label,
    account: remote && made.account ? "the login or key of each worker that takes a lap" : made.account,
    demonstration: made.demonstration ?? false,
    fromDocumentation,
    overshoot: made.overshoot,
    copies: made.copies,
    network,
    variables: set([...settings.env, ...(made.needs?.env ?? [])]),
  });
  const asWorker = (made: Resolved["runner"], own: Pick<Settings, "egress">) => ({
    ...shown(made, made.fromDocumentation, reachable(own) ?? "open"),
    has: made.has,
  });
  const { contract, repository } = plan;
  const root = path.resolve(project.root, repository?.root ?? "");
  const isNear = (file: string) => Number(isWithin(repository?.subfolder || file, file));
  const nearFirst = (files: string[]) => files.toSorted((a, b) => isNear(b) - isNear(a));
  const outputs = repository
    ? outputsAmong(
        plan.lent.map((dependency) => ({ root, path: dependency.path })),
        baseFiles.tree,
      )
    : [];
  return {
    name: plan.name,
    task: plan.title,
    taskKind: plan.task_kind,
    measure: plan.measure && describeMeasure(plan.measure),
    worker: runner && asWorker(runner, settings),
    fallbacks: fallbacks.length > 0 ? fallbacks.map((each) => asWorker(each.runner, each.settings)) : undefined,
    race: settings.race,
    reviewers:
      reviewers.length > 0
        ? reviewers.map(({ made, fromDocumentation }) =>
            shown(made, fromDocumentation, isOpen ? "open" : hostsOf(made)),
          )
        : undefined,
    contract: runner &&
      contract && {
        outcome: contract.outcome,
        sources: contract.source_of_truth.map(showSource),
        sourceHosts: contract.source_of_truth.flatMap((source) => (source.kind === "command" ? source.hosts : [])),
        authority: describeAuthority(contract.authority),
      },
    gate: {
      label: gate.label,
      network: isOpen ? "open" : hosts.length > 0 ? hosts : "none",
      variables: set(gateVariables(gate, settings, reviewers)),
    },
    plugins: Array.from(named.values(), showPlugin),
    setup: plan.setup ? showCommand(plan.setup) : undefined,
    protectedFiles: describeProtection(plan.protection, baseFiles, repository?.subfolder),
    heldOut: plan.held_out,
    knownFailures: settings.known_failures?.map(({ pattern }) => pattern),
    lent: nearFirst(plan.lent.map((dependency) => dependency.path)),
    buildOutput: nearFirst(outputs.map((output) => output.path)),
    shared: settings.share?.map((file) => (isWithin(root, file) ? path.relative(root, file) : file)),
    build: settings.build && showCommand(settings.build),
    control: settings.control,
    // Nobody expects a loop's own files in the tree.
    quarantined: nearFirst(plan.quarantined).filter(
      (file) =>
        ![...(settings.share ?? []), ...(packageDir && repository ? [packageDir] : [])].some((each) =>
          isWithin(each, path.join(root, file)),
        ),
    ),
    sandbox,
    bounds: settings.bounds,
    defaultCap: settings.default_cap && {
      unpricedTokens: settings.bounds.max_tokens ?? settings.default_cap.unpriced_tokens,
    },
    needsApproval: plan.needs_approval || alwaysAsks(plan.contract, reviewers),
    hints: untrusted ? [...hints, untrusted.note] : hints,
  };
}
