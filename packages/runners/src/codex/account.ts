import path from "node:path";
import * as z from "zod";
import { type Account, chooseAccount, inKeychain, inVariable } from "../agent/account.ts";
import type { Env } from "../agent/define.ts";
import { parseJson } from "../agent/lap-file.ts";
import { secretsIn, Token } from "../agent/login.ts";
import { hostOf, pick, readSettings } from "../agent/settings.ts";

/** An entry of `model_providers` in config.toml. It is passed on whole. */
export const Provider = z.looseObject({
  base_url: z.string().optional(),
  env_key: z.string().optional(),
  env_http_headers: z.record(z.string(), z.string()).optional(),
  requires_openai_auth: z.boolean().optional(),
});

const Auth = z.object({
  auth_mode: z.string().nullish(),
  OPENAI_API_KEY: z.string().nullish(),
  tokens: z.object({}).nullish(),
});
const Claims = z.object({ exp: z.number() });
const Grant = z
  .object({
    tokens: z.object({ id_token: Token, access_token: Token, refresh_token: Token, account_id: z.string().nullish() }),
    last_refresh: z.iso.datetime({ offset: true }),
  })
  .transform((fields) => {
    const payload = Buffer.from(fields.tokens.access_token.split(".")[1] ?? "", "base64url").toString();
    const seconds = Claims.safeParse(parseJson(payload)).data?.exp ?? 0;
    return { fields, expiresAt: seconds * 1000, owner: fields.tokens.account_id ?? undefined };
  });

const LOG_IN = "run `codex login`";
const IN_KEYCHAIN = inKeychain(
  "your Codex login",
  `set cli_auth_credentials_store = "file" in its config.toml, and ${LOG_IN}`,
);

function savedAccount(folder: string): Account | undefined {
  const login = { file: path.join(folder, "auth.json"), copyPath: "auth.json" };
  const { auth_mode, OPENAI_API_KEY, tokens } = readSettings(login.file, Auth) ?? {};
  const byKey = auth_mode ? auth_mode === "apikey" : Boolean(OPENAI_API_KEY);
  if (byKey) return { kind: "key", name: "the key that `codex login` saved", fix: LOG_IN, login };
  return tokens ? { kind: "login", name: "your ChatGPT login", fix: LOG_IN, login: { ...login, Grant } } : undefined;
}

export function codexAccount(
  env: Env,
  folder: string,
  provider: z.infer<typeof Provider> | undefined,
  config: { openai_base_url?: string; cli_auth_credentials_store?: string },
): { account: Account; hosts: string[] } {
  const baseUrl = provider ? provider.base_url : config.openai_base_url;
  const host = baseUrl ? hostOf(baseUrl, "Codex's base URL") : "api.openai.com";
  if (provider && !provider.requires_openai_auth) {
    const { env_key, experimental_bearer_token, http_headers } = provider;
    const account: Account = {
      kind: "key",
      name: env_key ? `the key in ${env_key}` : `${host}, as Codex's config.toml sets it up`,
      fix: env_key ? `put a valid key in ${env_key}` : "check model_providers in Codex's config.toml",
      variables: pick(env, env_key ? [env_key] : []),
      secrets: secretsIn([experimental_bearer_token, http_headers]),
    };
    return { account, hosts: [host] };
  }
  const saved = savedAccount(folder) ?? (config.cli_auth_credentials_store === "keyring" ? IN_KEYCHAIN : undefined);
  const account = chooseAccount([inVariable(env, "CODEX_API_KEY"), saved, inVariable(env, "OPENAI_API_KEY")], {
    env,
    prefersKey: host !== "api.openai.com",
    fix: `${LOG_IN}, or set CODEX_API_KEY`,
  });
  if (account.kind === "key") return { account, hosts: [host] };
  return { account, hosts: [...(baseUrl ? [host] : []), "chatgpt.com", "auth.openai.com"] };
}
