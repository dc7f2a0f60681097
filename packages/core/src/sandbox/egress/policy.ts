import * as z from "zod";
import { Refusal } from "../../system/refusal.ts";
import { AllowedHost } from "./hosts.ts";

export const Posture = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.enum(["open", "allowlist"]));

/** Hosts as a list, or in one string with commas, semicolons or spaces between them. */
export const Allowlist = z
  .union([z.string(), z.array(z.string())], { error: "must be a list of hosts" })
  .transform((hosts) => [hosts].flat().flatMap((typed) => typed.split(/[\s,;]+/).filter(Boolean)))
  .pipe(z.array(AllowedHost));

/** What one source says of the worker's network: the flags, the manifest or the user's settings. */
export const EgressChoice = z.strictObject({ posture: Posture.optional(), allowlist: Allowlist.optional() });
export type EgressChoice = z.output<typeof EgressChoice>;

/** What was asked of the worker's network. With no posture, the runner decides. */
export interface AskedEgress {
  posture: EgressChoice["posture"];
  listed: string[];
}

export function decideEgress(flags: EgressChoice, manifest: EgressChoice, user: EgressChoice): AskedEgress {
  if (flags.posture === "open" && flags.allowlist?.length) {
    throw new Refusal("--allow-host has no effect with --egress open. Leave one of them out.");
  }
  const listed = [...new Set([user, manifest, flags].flatMap(({ allowlist = [] }) => allowlist))];
  const isStrict = [manifest, user].some(({ posture }) => posture === "allowlist");
  // A loop can ask for an allowlist, but only the person who starts the run can lift one.
  if (flags.posture ?? isStrict) return { posture: flags.posture ?? "allowlist", listed };
  const isOpen =
    user.posture === "open" && !flags.allowlist?.length && !(manifest.allowlist?.length && !manifest.posture);
  const wanted = [user, manifest, flags].some(({ posture, allowlist }) => !posture && allowlist?.length);
  return isOpen ? { posture: "open", listed } : { posture: undefined, listed: wanted ? listed : [] };
}
