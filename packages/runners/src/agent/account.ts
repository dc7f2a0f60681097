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
  /** True if there is none, or it is out of the sandbox's reach. `name` then says which. No other takes its place. */
  missing?: boolean;
  /** Credentials that reach the agent through its settings, to be kept out of the record. */
  secrets?: string[];
}

const CHOICE = "BOUNDED_LOOPS_ACCOUNT";

export function inVariable(env: Env, name: string, kind: Account["kind"] = "key"): Account | undefined {
  const fix = `put a valid ${kind} in ${name}`;
  return env[name] ? { kind, name: `the ${kind} in ${name}`, fix, variables: pick(env, [name]) } : undefined;
}

/** A login that the agent keeps in the system's keychain, which no lap can reach. */
export const inKeychain = (name: string, fix: string): Account => ({
  kind: "login",
  name: `${name} is in the keychain, which a lap cannot read`,
  fix,
  missing: true,
});

/** Anthropic allows a Claude login, and the tokens that come of one, in Claude Code alone. */
export const isClaudeLoginToken = (token: unknown): boolean => String(token).trim().startsWith("sk-ant-oat");
export const CLAUDE_LOGIN_FIX =
  "a Claude login goes only to Claude Code: use --runner claude-code, or set ANTHROPIC_API_KEY";

interface AccountContext {
  env: Env;
  /** True if a key comes first, as when the user has pointed the agent at an endpoint of their own. */
  prefersKey: boolean;
  /** How to get an account. */
  fix: string;
}

/**
 * A login comes before a key, because a key that was exported for something else is the costlier mistake. For an
 * endpoint of the user's own it is the other way round: that is what the key is for.
 */
export function chooseAccount(candidates: (Account | undefined)[], { env, prefersKey, fix }: AccountContext): Account {
  const requested = env[CHOICE]?.trim().toLowerCase() || undefined;
  if (requested && requested !== "login" && requested !== "key")
    throw new Refusal(`${CHOICE} must be login or key, got ${requested}`);

  const found = candidates.filter((account) => account !== undefined);
  const preferred = found.find(({ kind }) => kind === (requested ?? (prefersKey ? "key" : "login")));
  if (requested && !preferred) throw new Refusal(`${CHOICE} asks for a ${requested}, and there is none: ${fix}`);
  const chosen = preferred ?? found[0];
  if (!chosen) return { kind: "key", name: `no login or key was found (${fix})`, fix, missing: true };

  const other = found.find(({ kind, missing }) => kind !== chosen.kind && !missing);
  // Kept out even if --env names them, or the agent might choose for itself and the preview would be wrong.
  const withheld = found.flatMap(({ variables = {} }) => Object.keys(variables)).map((name) => [name, undefined]);
  return {
    ...chosen,
    name: describe(chosen, other),
    variables: { ...Object.fromEntries(withheld), ...chosen.variables },
  };
}

function describe({ name, fix, missing }: Account, other: Account | undefined): string {
  if (missing) return `${name} (${fix}${other ? `; or ${CHOICE}=${other.kind} uses ${other.name}` : ""})`;
  return other ? `${name}, not ${other.name} (${CHOICE}=${other.kind} switches)` : name;
}
