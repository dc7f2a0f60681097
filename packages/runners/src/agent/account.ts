import { Refusal } from "@bounded-loops/core";
import type { Env } from "./define.ts";
import type { Login } from "./login.ts";
import { pick } from "./settings.ts";

/** One way to pay for an agent. The worker is given this one and no other. */
export interface Account {
  /** A `login` uses a subscription; a `key` is billed by use. */
  kind: "login" | "key";
  /** For the preview. Never a credential. */
  name: string;
  /** What to do if the provider rejects it. */
  fix: string;
  /** What it adds to the worker's environment. `undefined` keeps a variable out. */
  variables?: Env;
  login?: Login;
  /** True if none was found. The agent is started anyway, since it may find its own. */
  missing?: boolean;
  /** Credentials that reach the agent through its settings, to be kept out of the record. */
  secrets?: string[];
}

const CHOICE = "BOUNDED_LOOPS_ACCOUNT";

export function inVariable(env: Env, name: string, kind: Account["kind"] = "key"): Account | undefined {
  const fix = `put a valid ${kind} in ${name}`;
  return env[name] ? { kind, name: `the ${kind} in ${name}`, fix, variables: pick(env, [name]) } : undefined;
}

interface AccountContext {
  env: Env;
  /** True if the user has pointed the agent at an endpoint of their own. */
  hasOwnEndpoint: boolean;
  /** How to get an account. */
  fix: string;
}

/**
 * A login comes before a key, because a key that was exported for something else is the costlier mistake. For an
 * endpoint of the user's own it is the other way round: that is what the key is for.
 */
export function chooseAccount(
  candidates: (Account | undefined)[],
  { env, hasOwnEndpoint, fix }: AccountContext,
): Account {
  const requested = env[CHOICE]?.trim().toLowerCase() || undefined;
  if (requested && requested !== "login" && requested !== "key")
    throw new Refusal(`${CHOICE} must be login or key, got ${requested}`);

  const found = candidates.filter((account) => account !== undefined);
  const preferred = found.find(({ kind }) => kind === (requested ?? (hasOwnEndpoint ? "key" : "login")));
  if (requested && !preferred) throw new Refusal(`${CHOICE} asks for a ${requested}, and there is none: ${fix}`);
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
