import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import * as z from "zod";
import { type Account, chooseAccount, inKeychain, inVariable } from "../agent/account.ts";
import type { Env } from "../agent/define.ts";
import { Token } from "../agent/login.ts";
import { hostOf, readSettings } from "../agent/settings.ts";
import { GOOGLE_CREDENTIALS_FIX, GOOGLE_TOKEN_HOSTS, vertexHost } from "../agent/vertex.ts";

// Google keeps the refresh token as it is, so no lap has a reason to replace it.
const Grant = z
  .object({ access_token: Token, expiry_date: z.number() })
  .transform((fields) => ({ fields, expiresAt: fields.expiry_date }));

/** The Gemini CLI's names for the kinds of account. */
const [LOGIN, KEY, VERTEX, GATEWAY] = ["oauth-personal", "gemini-api-key", "vertex-ai", "gateway"] as const;

// Google stopped serving personal accounts' logins to the Gemini CLI in June 2026.
const LOG_IN =
  "run `gemini` and sign in with an organization's account, or set GEMINI_API_KEY and BOUNDED_LOOPS_ACCOUNT=key";

function savedLogin(folder: string): Account | undefined {
  const login = { file: path.join(folder, "oauth_creds.json"), copyPath: ".gemini/oauth_creds.json", Grant };
  return readSettings(login.file, z.object({})) && { kind: "login", name: "your Google login", fix: LOG_IN, login };
}

function typeInVariables(env: Env): string | undefined {
  if (env.GOOGLE_GENAI_USE_GCA === "true") return LOGIN;
  return env.GOOGLE_GENAI_USE_VERTEXAI === "true" ? VERTEX : undefined;
}

function vertexAccount(env: Env): Account {
  const { GOOGLE_APPLICATION_CREDENTIALS } = env;
  const fix = `set GOOGLE_API_KEY, or ${GOOGLE_CREDENTIALS_FIX}`;
  const byFile: Account = GOOGLE_APPLICATION_CREDENTIALS
    ? { kind: "key", name: "your Google Vertex AI account", fix, variables: { GOOGLE_APPLICATION_CREDENTIALS } }
    : { kind: "key", name: "no credentials for Google Vertex AI were found", fix, missing: true };
  return inVariable(env, "GOOGLE_API_KEY") ?? byFile;
}

function hostsOf(type: string, env: Env): string[] {
  const gateway = (name: string) => env[name] && hostOf(env[name], name);
  if (type === LOGIN) return ["cloudcode-pa.googleapis.com", ...GOOGLE_TOKEN_HOSTS];
  if (type !== VERTEX) return [gateway("GOOGLE_GEMINI_BASE_URL") || "generativelanguage.googleapis.com"];
  const regions = new Set([env.GOOGLE_CLOUD_LOCATION || "global", ...(env.GOOGLE_API_KEY ? ["global"] : [])]);
  const own = gateway("GOOGLE_VERTEX_BASE_URL");
  return [...(own ? [own] : [...regions].map(vertexHost)), ...(env.GOOGLE_API_KEY ? [] : GOOGLE_TOKEN_HOSTS)];
}

const NO_KEY: Account = {
  kind: "key",
  name: "the Gemini CLI is set to use a key, and none is exported",
  fix: "set GEMINI_API_KEY",
  missing: true,
};

/** `selected` is the kind of account in the user's settings. Where nothing chooses one, a key comes before a login. */
export function geminiAccount(env: Env, folder: string, selected: string | undefined) {
  const type = selected || typeInVariables(env);
  if (type && ![LOGIN, KEY, VERTEX, GATEWAY].some((known) => known === type)) {
    throw new Refusal(
      `the Gemini CLI is set to sign in by ${type}, which a lap cannot. Choose another way with /auth in \`gemini\``,
    );
  }
  const wantsKey = type === KEY || type === GATEWAY || (!type && env.GOOGLE_GEMINI_BASE_URL);
  const account = chooseAccount(
    [
      type === VERTEX ? vertexAccount(env) : (inVariable(env, "GEMINI_API_KEY") ?? (wantsKey ? NO_KEY : undefined)),
      savedLogin(folder) ?? (type === LOGIN ? inKeychain("your Google login", "set GEMINI_API_KEY") : undefined),
    ],
    { env, prefersKey: type !== LOGIN, fix: "set GEMINI_API_KEY, or run `gemini` and sign in" },
  );
  const selectedType = account.kind === "login" ? LOGIN : type === VERTEX ? VERTEX : KEY;
  return { account, hosts: hostsOf(selectedType, env), selectedType };
}
