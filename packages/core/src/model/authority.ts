// A contract's authority is an upper limit. No flag raises it, and no resume raises what a run began with.
import type { Contract } from "./contract.ts";
import type { Settings } from "./plan.ts";

type AccessSettings = Pick<Settings, "sandbox" | "gate_network" | "egress" | "env" | "share" | "agent" | "fallbacks">;

/** The settings as each worker has them. */
const ofEachWorker = (settings: AccessSettings): AccessSettings[] => [
  settings,
  ...(settings.fallbacks ?? []).map(({ egress, agent }) => ({ ...settings, egress, agent })),
];

/** How these settings exceed the contract, if they do. */
export const excessAccess = (contract: Contract, settings: AccessSettings): string | undefined =>
  ofEachWorker(settings)
    .map((each) => excessOf(contract, each))
    .find(Boolean);

function excessOf({ authority: { network } }: Contract, settings: AccessSettings): string | undefined {
  if (network === "open" || settings.sandbox === "none") return undefined;
  if (settings.gate_network) return "open the gate's network";
  // The hosts of the user's own servers count as the runner's, which no contract has to list.
  if (settings.agent?.mcp?.length) return "start an MCP server";
  if (!settings.egress) return "open the worker's network";
  const unlisted = settings.egress.listed.filter((host) => !network.includes(host));
  return unlisted.length > 0 ? `let the worker reach ${unlisted.join(", ")}` : undefined;
}

/** How the settings of a resume allow more than those before it, if they do. */
export function widening(before: AccessSettings, after: AccessSettings): string | undefined {
  const had = ofEachWorker(before);
  return ofEachWorker(after)
    .map((each, index) => wideningOf(had[index] ?? before, each))
    .find(Boolean);
}

function wideningOf(before: AccessSettings, after: AccessSettings): string | undefined {
  const added = (had: readonly string[], has: readonly string[] = []) => has.filter((each) => !had.includes(each));
  const variables = added(before.env, after.env);
  const hosts = before.egress ? added(before.egress.listed, after.egress?.listed) : [];
  if (after.sandbox === "none" && before.sandbox !== "none") return "go on without the sandbox";
  if (after.gate_network && !before.gate_network) return "open the gate's network";
  if (before.egress && !after.egress) return "open the worker's network";
  if (hosts.length > 0) return `let the worker reach ${hosts.join(", ")}`;
  const shares = added(before.share ?? [], after.share);
  if (shares.length > 0) return `share ${shares.join(", ")}`;
  const servers = added(before.agent?.mcp ?? [], after.agent?.mcp);
  if (servers.length > 0) return `start the MCP server ${servers.join(", ")}`;
  return variables.length > 0 ? `forward ${variables.join(", ")}` : undefined;
}
