import path from "node:path";
import { parseEnv } from "node:util";
import * as z from "zod";
import { defineAgent } from "../agent/define.ts";
import { homeOf, pick, readSettings } from "../agent/settings.ts";
import type { Gathered } from "../customizations/gather.ts";
import { documentFiles, instructionFiles, LISTED } from "../customizations/lap-files.ts";
import { geminiAccount } from "./account.ts";
import { ALWAYS_LOADED, gatherForGemini } from "./customizations.ts";
import { geminiReader } from "./events.ts";
import { geminiSession } from "./session.ts";

const Settings = z.object({
  model: z.union([z.string(), z.object({ name: z.string().optional() }).transform(({ name }) => name)]).optional(),
  security: z.object({ auth: z.object({ selectedType: z.string().optional() }).optional() }).optional(),
});

const VARIABLES = [
  ...["GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL", "GEMINI_CLI_CUSTOM_HEADERS"],
  ...["GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_PROJECT_ID", "GOOGLE_CLOUD_LOCATION"],
];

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
  program: { name: "gemini", install: "npm install -g @google/gemini-cli", probe: ["--version"] },
  meters: "tokens",
  overshoot:
    "one model call for each agent that it has running, and its calls to pick a model or compress the conversation",
  setUp(asked, exported, customizing) {
    const folder = path.join(exported.GEMINI_CLI_HOME || homeOf(exported), ".gemini");
    const env = { ...readSettings(path.join(folder, ".env"), z.record(z.string(), z.string()), parseEnv), ...exported };
    const settings = readSettings(path.join(folder, "settings.json"), Settings);
    const model = asked ?? (env.GEMINI_MODEL || settings?.model);
    const { account, hosts, selectedType } = geminiAccount(env, folder, settings?.security?.auth?.selectedType);
    const gathered = gatherForGemini(customizing, exported, folder);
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
