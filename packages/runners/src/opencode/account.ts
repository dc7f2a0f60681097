import { Refusal } from "@bounded-loops/core";
import * as z from "zod";
import { type Account, CLAUDE_LOGIN_FIX, chooseAccount, inVariable, isClaudeLoginToken } from "../agent/account.ts";
import type { Env } from "../agent/define.ts";
import { secretsIn, Token } from "../agent/login.ts";
import { hostOf, pick, readSettings } from "../agent/settings.ts";

/** An entry of `provider` in opencode.json. It is passed on whole. */
export const Provider = z.looseObject({
  options: z.looseObject({ baseURL: z.string().optional(), apiKey: z.string().optional() }).optional(),
});

const Auth = z.record(z.string(), z.object({ type: z.string(), key: z.unknown().optional() }));
const Grant = z
  .object({ access: Token, refresh: Token, expires: z.number(), accountId: z.string().optional() })
  .transform((fields) => ({ fields, expiresAt: fields.expires, owner: fields.accountId }));

/** opencode knows many more. For those, the key's variable is taken to be NAME_API_KEY and the user names the host. */
const KNOWN: Record<string, { host: string; key?: string; baseUrl?: string; loginHosts?: string[] }> = {
  anthropic: { host: "api.anthropic.com", baseUrl: "ANTHROPIC_BASE_URL" },
  openai: { host: "api.openai.com", baseUrl: "OPENAI_BASE_URL", loginHosts: ["chatgpt.com", "auth.openai.com"] },
  google: { host: "generativelanguage.googleapis.com", key: "GOOGLE_GENERATIVE_AI_API_KEY" },
  openrouter: { host: "openrouter.ai" },
  opencode: { host: "opencode.ai" },
  "github-copilot": { host: "api.githubcopilot.com" },
};

const LOG_IN = "run `opencode auth login`";
const REFERENCE = /\{env:(\w+)\}/g;
const keyOf = (id: string) => KNOWN[id]?.key ?? `${id.toUpperCase().replace(/\W/g, "_")}_API_KEY`;

interface OwnSettings {
  model: string | undefined;
  providers: Record<string, z.infer<typeof Provider>>;
  authFile: string;
}

function savedAccount(id: string, type: string | undefined, file: string): Account | undefined {
  const login = { file, copyPath: "data/opencode/auth.json", section: id };
  if (type === "oauth") return { kind: "login", name: `your ${id} login`, fix: LOG_IN, login: { ...login, Grant } };
  return type ? { kind: "key", name: `the ${id} key that opencode saved`, fix: LOG_IN, login } : undefined;
}

/** Resolves the one provider that the worker may use, and who pays it. */
export function opencodeAccount(env: Env, { model, providers, authFile }: OwnSettings) {
  if (model && !/^[^/]+\/./.test(model)) {
    throw new Refusal(`opencode names a model as PROVIDER/MODEL, such as anthropic/claude-sonnet-4-5; got ${model}`);
  }
  const auth = readSettings(authFile, Auth) ?? {};
  const available = [...Object.keys({ ...auth, ...providers }), ...Object.keys(KNOWN).filter((id) => env[keyOf(id)])];
  const id = model?.split("/")[0] ?? available[0];
  if (!id) throw new Refusal(`opencode has no provider: ${LOG_IN}, or name one with --model PROVIDER/MODEL`);

  const known = KNOWN[id];
  const { baseURL, apiKey, headers } = providers[id]?.options ?? {};
  const expand = (text: string) => text.replace(REFERENCE, (_, name: string) => env[name] ?? "");
  const baseUrl = baseURL ? expand(baseURL) : known?.baseUrl && env[known.baseUrl];
  const host = baseUrl ? hostOf(baseUrl, `the base URL for ${id}`) : known?.host;
  const references = [...JSON.stringify(providers[id] ?? {}).matchAll(REFERENCE)].map(([, name]) => String(name));

  // A key in the configuration overrides every other, and a provider of the user's own may need none.
  const settings = `the settings for ${id} in opencode.json`;
  if (isClaudeLoginToken(apiKey && expand(apiKey)))
    throw new Refusal(`${settings} hold a token, and ${CLAUDE_LOGIN_FIX}`);
  const savesClaudeLogin = (id === "anthropic" && auth[id]?.type === "oauth") || isClaudeLoginToken(auth[id]?.key);
  const exportsClaudeLogin = isClaudeLoginToken(env[keyOf(id)]);
  const candidates = [
    savesClaudeLogin ? undefined : savedAccount(id, auth[id]?.type, authFile),
    exportsClaudeLogin ? undefined : inVariable(env, keyOf(id)),
  ];
  const fix = savesClaudeLogin || exportsClaudeLogin ? CLAUDE_LOGIN_FIX : `${LOG_IN}, or set ${keyOf(id)}`;
  const account: Account =
    apiKey || (providers[id] && !candidates.some(Boolean))
      ? { kind: "key", name: settings, fix: `check ${settings}` }
      : chooseAccount(candidates, { env, prefersKey: host !== known?.host, fix });
  return {
    id,
    account: { ...account, secrets: secretsIn([apiKey && expand(apiKey), headers]) },
    hosts: (account.kind === "login" && known?.loginHosts) || (host ? [host] : []),
    variables: pick(env, known?.baseUrl ? [known.baseUrl, ...references] : references),
  };
}
