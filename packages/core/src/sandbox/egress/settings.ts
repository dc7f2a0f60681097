// The user's default egress settings: ~/.bounded-loops/egress.json, and the variables that override it.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { writeAtomically } from "../../system/disk.ts";
import type { Environment } from "../../system/environment.ts";
import { messageOf } from "../../system/errors.ts";
import { MANIFEST_BYTES, readTextFile } from "../../system/input/text-file.ts";
import { showPath, validate } from "../../system/input/validate.ts";
import { Refusal } from "../../system/refusal.ts";
import { EgressChoice } from "./policy.ts";

export const egressFile = (env: Environment): string =>
  env.BOUNDED_LOOPS_EGRESS_CONFIG || path.join(env.HOME || homedir(), ".bounded-loops", "egress.json");

export function userEgress(env: Environment): EgressChoice {
  const file = egressFile(env);
  // A file that was named and is missing must not leave the network open unnoticed.
  const saved = existsSync(file) || env.BOUNDED_LOOPS_EGRESS_CONFIG ? readEgressFile(file) : {};
  const set = {
    posture: env.BOUNDED_LOOPS_EGRESS_POSTURE || undefined,
    allowlist: env.BOUNDED_LOOPS_EGRESS_ALLOWLIST || undefined,
  };
  const { posture, allowlist } = validate(
    EgressChoice,
    set,
    ([key]) => `BOUNDED_LOOPS_EGRESS_${String(key).toUpperCase()}`,
  );
  return { posture: posture ?? saved.posture, allowlist: allowlist ?? saved.allowlist };
}

function readEgressFile(file: string): EgressChoice {
  const text = readTextFile(file, MANIFEST_BYTES);
  try {
    return validate(EgressChoice, JSON.parse(text), (keys) => `${file}: ${showPath(keys) || "the file"}`);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Refusal(
      `${file} is not valid JSON (${messageOf(error)}). Fix it, or replace it with bl graph init --yes.`,
    );
  }
}

/** Checks a choice as `bl graph init` was given it, and writes it. Hosts with no posture ask for the filter. */
export function saveEgress(file: string, typed: { posture?: string; allowlist?: string[] }): Required<EgressChoice> {
  const { posture, allowlist = [] } = validate(EgressChoice, typed, ([key]) =>
    key === "posture" ? "--egress" : "--allow-host",
  );
  const saved = {
    posture: posture ?? (allowlist.length > 0 ? "allowlist" : "open"),
    allowlist: [...new Set(allowlist)],
  };
  writeAtomically(file, `${JSON.stringify(saved, null, 2)}\n`, 0o600);
  return saved;
}
