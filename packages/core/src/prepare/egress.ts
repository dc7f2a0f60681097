// From what was asked for, to the egress that a run records in its settings and holds its commands to.
import * as z from "zod";
import type { Settings } from "../model/plan.ts";
import type { Gate, Runner } from "../plugin/contract.ts";
import type { Allowance } from "../sandbox/egress/filter.ts";
import { AllowedHost } from "../sandbox/egress/hosts.ts";
import { type AskedEgress, decideEgress, EgressChoice } from "../sandbox/egress/policy.ts";
import { userEgress } from "../sandbox/egress/settings.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Environment } from "../system/environment.ts";
import { validate } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import type { SettingsRequest } from "./job/job.ts";

/** `own` is the loop's choice or, on a resume, the run's so far. */
export function askedEgress({ egress, allowHosts }: SettingsRequest, own: EgressChoice | undefined, env: Environment) {
  const typed = { posture: egress, allowlist: allowHosts };
  const flags = validate(EgressChoice, typed, ([key]) => (key === "posture" ? "--egress" : "--allow-host"));
  return decideEgress(flags, own ?? {}, userEgress(env));
}

/** A runner that names its hosts is held to them unless the user says otherwise. Any other could need any host. */
export async function resolveEgress(
  { posture, listed }: AskedEgress,
  runner: Runner,
  sandbox: Sandbox,
  registries: () => Promise<string[]>,
): Promise<Settings["egress"]> {
  const isAsked = posture === "allowlist" || (posture === undefined && listed.length > 0);
  if (isAsked && sandbox.name === "none") {
    throw new Refusal(
      `an egress allowlist needs a sandbox, but ${sandbox.why}. To go without both, add --egress open.`,
    );
  }
  const own = hostsOf(runner);
  const isUsual = posture === undefined && own.length > 0 && sandbox.name !== "none";
  if (isUsual) return { listed, runner: own, registries: await registries() };
  return isAsked ? { listed, runner: own } : undefined;
}

export const hostsOf = ({ label, needs }: Gate | Runner): string[] => [
  ...new Set(validate(z.array(AllowedHost), needs?.hosts ?? [], () => `among the hosts of ${label},`)),
];

/** The network for commands that may reach these hosts or, with no list, any. */
export const allowance = (hosts: string[] | undefined, onBlocked: Allowance["onBlocked"]): Allowance | true =>
  hosts ? { hosts, onBlocked } : true;
