// Settles a run's terms within its contract's authority.
import { Allowlist, type AskedEgress } from "../egress/policy.ts";
import { askedEgress } from "../egress/terms.ts";
import type { Job, TermsRequest } from "../job/job.ts";
import { overreach } from "../model/authority.ts";
import type { Contract } from "../model/contract.ts";
import type { Terms } from "../model/plan.ts";
import { Refusal } from "../refusal.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Engine } from "./engine.ts";

const hostsIn = (contract: Contract | undefined) =>
  contract?.authority.network === "open" ? undefined : contract?.authority.network;

/** As `askedEgress`, but a contract that lists hosts takes the place of the user's own settings. */
export function egressUnder(
  { env }: Engine,
  contract: Contract | undefined,
  request: TermsRequest,
  own: Job["egress"],
) {
  const hosts = hostsIn(contract);
  const asked = askedEgress(request, hosts ? { posture: "allowlist" } : own, env);
  if (!hosts || asked.posture === "open") return asked;
  const flagged = Allowlist.parse([...(request.allowHosts ?? [])]);
  return { ...asked, listed: [...new Set([...hosts, ...flagged])] };
}

/** Without a sandbox there is no cage to list a contract's hosts for. `refuseOverreach` says when that may be. */
export const listedUnder = (contract: Contract | undefined, asked: AskedEgress, sandbox: Sandbox): AskedEgress =>
  hostsIn(contract) && sandbox.name === "none" ? { posture: "open", listed: [] } : asked;

export function refuseOverreach(contract: Contract, terms: Terms, sandbox: Sandbox): void {
  const { reads, commands } = contract.authority;
  const needsSandbox = reads || commands || hostsIn(contract);
  if (needsSandbox && sandbox.name === "none" && terms.isolation !== "none" && !terms.runner.demonstration) {
    throw new Refusal(
      `this loop's authority needs a sandbox, but ${sandbox.why}. To go without both, add --isolation none.`,
    );
  }
  const beyond = overreach(contract, terms);
  if (beyond)
    throw new Refusal(
      `this would ${beyond}, which the contract does not allow. Only authority.network in loop.yaml can.`,
    );
}
