import path from "node:path";
import * as z from "zod";
import { type Account, chooseAccount, inVariable } from "../agent/account.ts";
import type { Env } from "../agent/define.ts";
import { Token } from "../agent/login.ts";
import { homeOf, hostOf, pick, readSettings } from "../agent/settings.ts";

const Grant = z
  .object({ accessToken: Token, refreshToken: Token, expiresAt: z.number() })
  .transform((fields) => ({ fields, expiresAt: fields.expiresAt }));
const Credentials = z.object({ claudeAiOauth: z.object({}).nullish() });
const GlobalState = z.object({ primaryApiKey: z.string().nullish() });

// The macOS keychain keeps one login for each state folder, so a lap cannot reach the user's.
const LOG_IN =
  process.platform === "darwin"
    ? "run `claude setup-token` and export the token as CLAUDE_CODE_OAUTH_TOKEN"
    : "run `claude auth login`";

/** The clouds that serve Claude: the variable that turns each on, those that it reads, and its hosts. */
const CLOUDS = [
  {
    name: "Amazon Bedrock",
    flag: "CLAUDE_CODE_USE_BEDROCK",
    reads: [
      "AWS_REGION",
      "AWS_BEARER_TOKEN_BEDROCK",
      "AWS_ACCESS_KEY_ID",
      "AWS_SECRET_ACCESS_KEY",
      "AWS_SESSION_TOKEN",
    ],
    hosts: ({ AWS_REGION = "us-east-1" }: Env) =>
      ["bedrock", "bedrock-runtime"].map((service) => `${service}.${AWS_REGION}.amazonaws.com`),
  },
  {
    name: "Google Vertex AI",
    flag: "CLAUDE_CODE_USE_VERTEX",
    reads: ["CLOUD_ML_REGION", "ANTHROPIC_VERTEX_PROJECT_ID", "GOOGLE_APPLICATION_CREDENTIALS"],
    hosts: ({ CLOUD_ML_REGION: region = "global" }: Env) => [
      `${region === "global" ? "" : `${region}-`}aiplatform.googleapis.com`,
      "oauth2.googleapis.com",
    ],
  },
];

function savedLogin(folder: string): Account | undefined {
  const file = path.join(folder, ".credentials.json");
  if (!readSettings(file, Credentials)?.claudeAiOauth) return undefined;
  const login = { file, copyPath: ".credentials.json", section: "claudeAiOauth", Grant };
  return { kind: "login", name: "your Claude login", fix: LOG_IN, login };
}

/** Logging in with a Console account leaves an API key. */
function consoleKey(env: Env): Account | undefined {
  const key = readSettings(path.join(env.CLAUDE_CONFIG_DIR || homeOf(env), ".claude.json"), GlobalState)?.primaryApiKey;
  if (!key) return undefined;
  return { kind: "key", name: "your Console account's key", fix: LOG_IN, variables: { ANTHROPIC_API_KEY: key } };
}

export function claudeAccount(env: Env, folder: string): { account: Account; hosts: string[] } {
  const cloud = CLOUDS.find(({ flag }) => /^(1|true|yes|on)$/i.test(env[flag] ?? ""));
  const baseUrl = env.ANTHROPIC_BASE_URL;
  const host = baseUrl ? hostOf(baseUrl, "ANTHROPIC_BASE_URL") : "api.anthropic.com";
  const account = chooseAccount(
    [
      cloud && {
        kind: "key",
        name: `your ${cloud.name} account`,
        fix: `check ${cloud.reads.join(", ")}`,
        variables: pick(env, [cloud.flag, ...cloud.reads]),
      },
      inVariable(env, "ANTHROPIC_AUTH_TOKEN"),
      inVariable(env, "ANTHROPIC_API_KEY") ?? consoleKey(env),
      inVariable(env, "CLAUDE_CODE_OAUTH_TOKEN", "login"),
      savedLogin(folder),
    ],
    { env, hasOwnEndpoint: Boolean(cloud) || host !== "api.anthropic.com", fix: `${LOG_IN}, or set ANTHROPIC_API_KEY` },
  );
  if (cloud && account.kind === "key") return { account, hosts: cloud.hosts(env) };
  return {
    account,
    hosts: [...new Set([host, ...(account.login ? ["api.anthropic.com", "platform.claude.com"] : [])])],
  };
}
