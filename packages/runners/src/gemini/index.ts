import path from "node:path";
import * as z from "zod";
import { defineAgent } from "../agent/define.ts";
import { homeOf, pick, readSettings } from "../agent/settings.ts";
import { geminiAccount } from "./account.ts";
import { geminiReader } from "./events.ts";

const Settings = z.object({
  model: z.union([z.string(), z.object({ name: z.string().optional() }).transform(({ name }) => name)]).optional(),
});

const VARIABLES = ["GOOGLE_GEMINI_BASE_URL", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"];

const headless = (selectedType: string) => ({
  security: { auth: { selectedType } },
  general: { enableAutoUpdate: false, maxAttempts: 4 },
  privacy: { usageStatisticsEnabled: false },
  skills: { enabled: false },
  hooksConfig: { enabled: false },
  advanced: { ignoreLocalEnv: true },
  // These call the model without a record in the session file, where no cap could stop them.
  tools: { exclude: ["google_web_search", "web_fetch"] },
  experimental: { enableAgents: false },
});

export const gemini = defineAgent({
  description: "The Gemini CLI, with your Google login or an API key.",
  program: { name: "gemini", install: "npm install -g @google/gemini-cli" },
  meters: "tokens",
  overshoot: "one model call, and its calls to pick a model or compress the conversation",
  setUp(asked, env) {
    const folder = path.join(env.GEMINI_CLI_HOME || homeOf(env), ".gemini");
    const model = asked ?? (env.GEMINI_MODEL || readSettings(path.join(folder, "settings.json"), Settings)?.model);
    const { account, hosts, selectedType } = geminiAccount(env, folder);
    return {
      account,
      hosts,
      // An alias such as "auto" or "pro" names no price; each reply says which model gave it.
      model: model?.startsWith("gemini-") ? model : undefined,
      variables: pick(env, VARIABLES),
      launch: (state) => ({
        // --skip-trust lets it use its tools without loading the workspace's settings.
        argv: [
          ...["gemini", "--output-format=stream-json", "--approval-mode=yolo", "--skip-trust"],
          ...(model ? [`--model=${model}`] : []),
        ],
        env: { GEMINI_CLI_HOME: state, NO_BROWSER: "true", GEMINI_CLI_NO_RELAUNCH: "true" },
        files: { ".gemini/settings.json": JSON.stringify(headless(selectedType)) },
      }),
      reader: geminiReader,
    };
  },
});
