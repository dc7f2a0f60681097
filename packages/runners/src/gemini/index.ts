import path from "node:path";
import * as z from "zod";
import { type Account, chooseAccount, inVariable } from "../agent/account.ts";
import { defineAgent, type Env } from "../agent/define.ts";
import { Token } from "../agent/login.ts";
import { homeOf, hostOf, pick, readSettings } from "../agent/settings.ts";
import type { Gathered } from "../customizations/gather.ts";
import { documentFiles, instructionFiles, LISTED } from "../customizations/lap-files.ts";
import { ALWAYS_LOADED, gatherForGemini } from "./customizations.ts";
import { geminiReader } from "./events.ts";
import { geminiSession } from "./session.ts";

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
function geminiAccount(env: Env, folder: string): { account: Account; hosts: string[]; selectedType: string } {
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

const Settings = z.object({
  model: z.union([z.string(), z.object({ name: z.string().optional() }).transform(({ name }) => name)]).optional(),
});

const VARIABLES = ["GOOGLE_GEMINI_BASE_URL", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"];

const EARLIER = "earlier.jsonl";

const headless = (selectedType: string, { servers, subAgents }: Gathered) => ({
  mcpServers: servers.definitions,
  security: { auth: { selectedType } },
  general: { enableAutoUpdate: false, maxAttempts: 4 },
  privacy: { usageStatisticsEnabled: false },
  skills: { enabled: false },
  hooksConfig: { enabled: false },
  advanced: { ignoreLocalEnv: true },
  // These call the model without a record in the session file, where no cap could stop them.
  tools: { exclude: ["google_web_search", "web_fetch"] },
  experimental: { enableAgents: subAgents !== undefined },
});

export const gemini = defineAgent({
  description: "The Gemini CLI, with your Google login or an API key.",
  program: { name: "gemini", install: "npm install -g @google/gemini-cli" },
  meters: "tokens",
  overshoot:
    "one model call for each agent that it has running, and its calls to pick a model or compress the conversation",
  setUp(asked, env, customizing) {
    const folder = path.join(env.GEMINI_CLI_HOME || homeOf(env), ".gemini");
    const model = asked ?? (env.GEMINI_MODEL || readSettings(path.join(folder, "settings.json"), Settings)?.model);
    const { account, hosts, selectedType } = geminiAccount(env, folder);
    const gathered = gatherForGemini(customizing, env, folder);
    const hasListed = gathered.skills.length > 0 || gathered.instructions.some((each) => each.folder);
    return {
      account,
      hosts,
      // An alias such as "auto" or "pro" names no price; each reply says which model gave it.
      model: model?.startsWith("gemini-") ? model : undefined,
      variables: pick(env, VARIABLES),
      gathered,
      protects: [ALWAYS_LOADED],
      continues: true,
      launch: (state, _, earlier) => ({
        // --skip-trust lets it use its tools without loading the workspace's settings.
        argv: [
          ...["gemini", "--output-format=stream-json", "--approval-mode=yolo", "--skip-trust"],
          ...(model ? [`--model=${model}`] : []),
          // Its file tools reach no other folder.
          ...(hasListed ? [`--include-directories=${path.join(state, LISTED)}`] : []),
          ...(earlier ? [`--session-file=${path.join(state, EARLIER)}`] : []),
        ],
        env: { GEMINI_CLI_HOME: state, NO_BROWSER: "true", GEMINI_CLI_NO_RELAUNCH: "true" },
        files: {
          ...instructionFiles(gathered, state, `.gemini/${ALWAYS_LOADED}`),
          ...documentFiles(gathered.subAgents, ".gemini/agents"),
          ...(earlier && { [EARLIER]: geminiSession(earlier) }),
          ".gemini/settings.json": JSON.stringify(headless(selectedType, gathered)),
        },
      }),
      reader: geminiReader,
    };
  },
});
