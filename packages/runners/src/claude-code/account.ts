import path from "node:path";
import * as z from "zod";
import { type Account, chooseAccount, inKeychain, inVariable } from "../agent/account.ts";
import type { Env } from "../agent/define.ts";
import { Token } from "../agent/login.ts";
import { homeOf, hostOf, readSettings } from "../agent/settings.ts";
import { cloudAccount } from "./clouds.ts";

const Grant = z
  .object({ accessToken: Token, refreshToken: Token, expiresAt: z.number() })
  .transform((fields) => ({ fields, expiresAt: fields.expiresAt }));
const Credentials = z.object({ claudeAiOauth: z.object({}).nullish() });
const GlobalState = z.object({ primaryApiKey: z.string().nullish(), oauthAccount: z.unknown().optional() });

const SETUP_TOKEN = "run `claude setup-token` and export the token as CLAUDE_CODE_OAUTH_TOKEN";
// The macOS keychain keeps one login for each state folder, so a lap cannot reach the user's.
const hasKeychain = () => process.platform === "darwin";
const logIn = () => (hasKeychain() ? SETUP_TOKEN : "run `claude auth login`");

function savedLogin(folder: string): Account | undefined {
  const file = path.join(folder, ".credentials.json");
  if (!readSettings(file, Credentials)?.claudeAiOauth) return undefined;
  const login = { file, copyPath: ".credentials.json", section: "claudeAiOauth", Grant };
  return { kind: "login", name: "your Claude login", fix: logIn(), login };
}

/** Logging in with a Console account leaves an API key. */
function consoleKey(key: string | null | undefined): Account | undefined {
  if (!key) return undefined;
  return { kind: "key", name: "your Console account's key", fix: logIn(), variables: { ANTHROPIC_API_KEY: key } };
}

const KEY_HELPER: Account = {
  kind: "key",
  name: "your key comes from apiKeyHelper, which bl does not run",
  fix: "export what it prints as ANTHROPIC_API_KEY or, for a gateway, as ANTHROPIC_AUTH_TOKEN",
  missing: true,
};

export function claudeAccount(env: Env, folder: string, hasKeyHelper: boolean): { account: Account; hosts: string[] } {
  const cloud = cloudAccount(env);
  const baseUrl = env.ANTHROPIC_BASE_URL;
  const host = baseUrl ? hostOf(baseUrl, "ANTHROPIC_BASE_URL") : "api.anthropic.com";
  const state = readSettings(path.join(env.CLAUDE_CONFIG_DIR || homeOf(env), ".claude.json"), GlobalState);
  const isInKeychain = hasKeychain() && state?.oauthAccount && !state.primaryApiKey;
  const account = chooseAccount(
    [
      cloud?.account,
      inVariable(env, "ANTHROPIC_AUTH_TOKEN"),
      inVariable(env, "ANTHROPIC_API_KEY") ?? (hasKeyHelper ? KEY_HELPER : consoleKey(state?.primaryApiKey)),
      inVariable(env, "CLAUDE_CODE_OAUTH_TOKEN", "login"),
      savedLogin(folder) ?? (isInKeychain ? inKeychain("your Claude login", SETUP_TOKEN) : undefined),
    ],
    {
      env,
      prefersKey: Boolean(cloud) || hasKeyHelper || host !== "api.anthropic.com",
      fix: `${logIn()}, or set ANTHROPIC_API_KEY`,
    },
  );
  if (cloud && account.kind === "key") return { account, hosts: cloud.hosts };
  return {
    account,
    hosts: [...new Set([host, ...(account.login ? ["api.anthropic.com", "platform.claude.com"] : [])])],
  };
}
