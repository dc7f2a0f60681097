import path from "node:path";
import * as z from "zod";
import { type Account, chooseAccount, inVariable } from "../agent/account.ts";
import type { Env } from "../agent/define.ts";
import { Token } from "../agent/login.ts";
import { hostOf, readSettings } from "../agent/settings.ts";

// Google keeps the refresh token as it is, so no lap has a reason to replace it.
const Grant = z
  .object({ access_token: Token, expiry_date: z.number() })
  .transform((fields) => ({ fields, expiresAt: fields.expiry_date }));

const LOG_IN = "run `gemini` and sign in";
const LOGIN_HOSTS = ["cloudcode-pa.googleapis.com", "oauth2.googleapis.com", "www.googleapis.com"];

function savedLogin(folder: string): Account | undefined {
  const login = { file: path.join(folder, "oauth_creds.json"), copyPath: ".gemini/oauth_creds.json", Grant };
  return readSettings(login.file, z.object({})) && { kind: "login", name: "your Google login", fix: LOG_IN, login };
}

/** `selectedType` is the Gemini CLI's name for the kind of account. */
export function geminiAccount(env: Env, folder: string): { account: Account; hosts: string[]; selectedType: string } {
  const baseUrl = env.GOOGLE_GEMINI_BASE_URL;
  const vertex = env.GOOGLE_GENAI_USE_VERTEXAI === "true";
  const account = chooseAccount([inVariable(env, vertex ? "GOOGLE_API_KEY" : "GEMINI_API_KEY"), savedLogin(folder)], {
    env,
    hasOwnEndpoint: vertex || Boolean(baseUrl),
    fix: `${LOG_IN}, or set GEMINI_API_KEY`,
  });
  if (account.login) return { account, hosts: LOGIN_HOSTS, selectedType: "oauth-personal" };
  if (vertex) return { account, hosts: ["aiplatform.googleapis.com"], selectedType: "vertex-ai" };
  const host = baseUrl ? hostOf(baseUrl, "GOOGLE_GEMINI_BASE_URL") : "generativelanguage.googleapis.com";
  return { account, hosts: [host], selectedType: "gemini-api-key" };
}
