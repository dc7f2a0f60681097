import { Refusal } from "@bounded-loops/core";
import type { Env } from "./define.ts";
import type { Login } from "./login.ts";
import { pick } from "./settings.ts";

/** One way to pay for an agent. The worker is given this one and no other. */
export interface Account {
  /** A `login` draws on a subscription; a `key` is billed by use. */
  kind: "login" | "key";
  /** For the preview. Never a credential. */
  name: string;
  /** What to do if the provider turns it away. */
  fix: string;
  /** What it adds to the worker's environment. `undefined` keeps a variable out. */
  variables?: Env;
  login?: Login;
  /** True if none was found. The agent is started all the same, since it may have a way of its own. */
  missing?: boolean;
  /** Credentials that reach the agent through its settings, to be kept out of the record. */
  secrets?: string[];
}

const CHOICE = "BOUNDED_LOOPS_ACCOUNT";

/** The account that a variable holds, if it is set. */
export function inVariable(env: Env, name: string, kind: Account["kind"] = "key"): Account | undefined {
  const fix = `put a valid ${kind} in ${name}`;
  return env[name] ? { kind, name: `the ${kind} in ${name}`, fix, variables: pick(env, [name]) } : undefined;
}

interface Circumstances {
  env: Env;
  /** True if the user has pointed the agent at an endpoint of their own. */
  elsewhere: boolean;
  /** How to get an account. */
  fix: string;
}

/**
 * A login comes before a key, because a key that was exported for something else is the costlier mistake. For an
 * endpoint of the user's own it is the other way round: that is what the key is for.
 */
export function chooseAccount(candidates: (Account | undefined)[], { env, elsewhere, fix }: Circumstances): Account {
  const wish = env[CHOICE]?.trim().toLowerCase() || undefined;
  if (wish && wish !== "login" && wish !== "key") throw new Refusal(`${CHOICE} must be login or key, got ${wish}`);

  const found = candidates.filter((account) => account !== undefined);
  const preferred = found.find(({ kind }) => kind === (wish ?? (elsewhere ? "key" : "login")));
  if (wish && !preferred) throw new Refusal(`${CHOICE} asks for a ${wish}, and there is none: ${fix}`);
  const chosen = preferred ?? found[0];
  if (!chosen) return { kind: "key", name: `no login or key was found (${fix})`, fix, missing: true };

  const other = found.find(({ kind }) => kind !== chosen.kind);
  // Kept out even if --env names them, or the agent might choose for itself and the preview would be wrong.
  const withheld = found.flatMap(({ variables = {} }) => Object.keys(variables)).map((name) => [name, undefined]);
  return {
    ...chosen,
    name: other ? `${chosen.name}, not ${other.name} (${CHOICE}=${other.kind} switches)` : chosen.name,
    variables: { ...Object.fromEntries(withheld), ...chosen.variables },
  };
}
