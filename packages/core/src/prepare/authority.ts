// Resolves a run's settings within its contract's authority.

import { excessAccess } from "../model/authority.ts";
import type { Contract } from "../model/contract.ts";
import type { Plan, Settings } from "../model/plan.ts";
import { matcher } from "../protect/paths/globs.ts";
import { Allowlist, type AskedEgress } from "../sandbox/egress/policy.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { Refusal } from "../system/refusal.ts";
import type { Engine } from "./config/engine.ts";
import { askedEgress } from "./egress.ts";
import type { Job, SettingsRequest } from "./job/job.ts";

const hostsIn = (contract: Contract | undefined) =>
  contract?.authority.network === "open" ? undefined : contract?.authority.network;

/** As `askedEgress`, but a contract that lists hosts replaces the user's own settings. */
export function egressUnder(
  { env }: Engine,
  contract: Contract | undefined,
  request: SettingsRequest,
  own: Job["egress"],
) {
  const hosts = hostsIn(contract);
  const asked = askedEgress(request, hosts ? { posture: "allowlist" } : own, env);
  if (!hosts || asked.posture === "open") return asked;
  const flagged = Allowlist.parse([...(request.allowHosts ?? [])]);
  return { ...asked, listed: [...new Set([...hosts, ...flagged])] };
}

/** Without a sandbox there is no filter to list a contract's hosts for. `refuseExcessAccess` says when that is allowed. */
export const listedUnder = (contract: Contract | undefined, asked: AskedEgress, sandbox: Sandbox): AskedEgress =>
  hostsIn(contract) && sandbox.name === "none" ? { posture: "open", listed: [] } : asked;

/** Which of the base's files a worker is given: those that its contract lets it read, and those that it is to change. */
export function mayRead({ contract, protection }: Pick<Plan, "contract" | "protection">): (path: string) => boolean {
  const reads = contract?.authority.reads;
  if (!reads) return () => true;
  const isListed = matcher(reads);
  const pathRules = [protection.scope, protection.writes ?? []].filter((globs) => globs.length > 0).map(matcher);
  return (path) => isListed(path) || (pathRules.length > 0 && pathRules.every((allows) => allows(path)));
}

export function refuseExcessAccess(contract: Contract, settings: Settings, sandbox: Sandbox): void {
  const { reads, commands } = contract.authority;
  const needsSandbox = reads || commands || hostsIn(contract);
  if (needsSandbox && sandbox.name === "none" && settings.isolation !== "none" && !settings.runner.demonstration) {
    throw new Refusal(
      `this loop's authority needs a sandbox, but ${sandbox.why}. To go without both, add --isolation none.`,
    );
  }
  const excess = excessAccess(contract, settings);
  if (excess)
    throw new Refusal(
      `this would ${excess}, which the contract does not allow. Only authority.network in loop.yaml can.`,
    );
}
