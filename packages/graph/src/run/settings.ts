// The settings of a graph's run, and which of them apply to each node.

import { Refusal } from "@bounded-loops/core";
import { type GraphNode, GraphSettings } from "@bounded-loops/core/internal/model";
import {
  checkBounds,
  type Engine,
  type Preview,
  type ResolvedWorkers,
  refuseUnkeepableCaps,
  type SettingsRequest,
} from "@bounded-loops/core/internal/prepare";
import type { Sandbox } from "@bounded-loops/core/internal/sandbox";
import { validate } from "@bounded-loops/core/internal/system";
import { Broker } from "../broker/broker.ts";
import type { Sandboxes } from "../compile/isolation.ts";
import { isAtLeast } from "../compile/rules.ts";
import type { Ceilings, WorstCase } from "../compile/worst-case.ts";
import { publishKeysOf } from "../connections/preflight.ts";
import type { SideFiles } from "../connections/side-files.ts";

const DEFAULT_JOBS = 4;
const MAX_JOBS = 256;

/** Caps on time and spend are ceilings for the whole run. The worker and the other bounds are for its loop nodes. */
export interface GraphRequest extends SettingsRequest, Pick<SideFiles, "budget" | "admitted" | "prompts"> {
  jobs?: number;
  /** Servers on this machine or its network that the broker may reach, as `host:port`. */
  allowLocal?: readonly string[];
}

/** All that a person agrees to by starting a graph. */
export interface GraphPreview {
  name: string;
  digest: string;
  jobs: number;
  worstCase: WorstCase;
  localHosts: string[];
  nodes: { node: GraphNode; loop?: Preview; notes: string[] }[];
}

export function wholeRunSettings(
  past: Partial<Omit<GraphSettings, "nodes">>,
  { jobs, allowLocal = [], bounds, budget = {} }: GraphRequest,
): Omit<GraphSettings, "nodes"> {
  const asked = checkBounds(bounds);
  const { prices, ...fromFile }: typeof budget & Partial<Ceilings> = budget;
  const ceiling = (key: keyof Ceilings) =>
    asked[key] === null ? null : (asked[key] ?? fromFile[key] ?? past[key] ?? null);
  return {
    jobs: validate(GraphSettings.shape.jobs.max(MAX_JOBS), jobs ?? past.jobs ?? DEFAULT_JOBS, () => "--jobs"),
    max_tokens: ceiling("max_tokens"),
    max_cost_usd: ceiling("max_cost_usd"),
    max_wallclock_s: ceiling("max_wallclock_s"),
    local_hosts: [...new Set([...(past.local_hosts ?? []), ...allowLocal])],
    prices: prices ? { ...past.prices, ...prices } : past.prices,
  };
}

/** A ceiling on cost, or a flag that lifts it, takes the place of each node's default cap. */
export const hasBudget = (whole: Ceilings, { bounds }: GraphRequest): boolean =>
  whole.max_cost_usd !== null || bounds?.max_cost_usd === null;

/** The bounds on each command, which hold for every kind of node. */
export const commandBounds = ({ bounds = {} }: GraphRequest): SettingsRequest["bounds"] => ({
  max_memory_bytes: bounds.max_memory_bytes,
  max_scratch_bytes: bounds.max_scratch_bytes,
});

/** The bounds that are not ceilings. */
export function lapBounds({ bounds = {} }: GraphRequest): SettingsRequest["bounds"] {
  const { max_tokens, max_cost_usd, max_wallclock_s, ...rest } = bounds;
  return rest;
}

/** No flag can loosen what a node's isolation promises. */
export function confined(
  node: GraphNode,
  asked: SettingsRequest,
  sandboxes: Sandboxes,
): SettingsRequest & { sandbox: Sandbox } {
  const needsSandbox = isAtLeast(node.isolation, "process_restricted");
  const wanted = asked.isolation ?? sandboxes.requested;
  if (needsSandbox && wanted === "none")
    throw new Refusal(`${node.id} is ${node.isolation}, so isolation cannot be none`);
  const isolation = needsSandbox ? "required" : wanted;
  const restricted = isAtLeast(node.isolation, "container_restricted")
    ? ({ egress: "allowlist", gateNetwork: false } as const)
    : {};
  return { ...asked, ...restricted, isolation, sandbox: sandboxes.for(isolation) };
}

/** Only a node that spends is given a share of the ceilings, and its worker and reviewers must be able to keep to it. */
export async function refuseUnboundedSpend(
  engine: Engine,
  node: GraphNode,
  resolved: ResolvedWorkers,
  ceilings: Ceilings,
) {
  const { fallbacks, reviewers } = resolved;
  const workers = [resolved, ...fallbacks].map(({ runner }) => runner);
  if (node.spends) for (const each of [...workers, ...reviewers]) await refuseUnkeepableCaps(engine, each, ceilings);
  else if (reviewers.length > 0)
    throw new Refusal(`a ${node.kind} has no budget for a reviewer. Put that gate on a loop that takes its output.`);
}

/** Refuses, before anything is spent, a call that would be refused at the end for lack of its key. */
export function brokerFor(
  { env, remote }: Engine,
  { local_hosts }: Pick<GraphSettings, "local_hosts">,
  nodes: GraphNode[],
): Broker {
  for (const node of nodes) {
    const [variable] = publishKeysOf(node);
    if (variable && !env[variable] && remote !== "submitter")
      throw new Refusal(`${node.id} needs the key in ${variable}, which is not set. Export it first.`);
  }
  return new Broker({ env, local: local_hosts });
}
