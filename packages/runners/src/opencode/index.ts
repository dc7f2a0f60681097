import path from "node:path";
import * as z from "zod";
import { defineAgent, type Env } from "../agent/define.ts";
import { homeOf, pick, readSettings } from "../agent/settings.ts";
import { documentFiles, instructionFiles } from "../customizations/lap-files.ts";
import { opencodeAccount, Provider } from "./account.ts";
import { gatherForOpencode } from "./customizations.ts";
import { opencodeReader, RELAY_PLUGIN } from "./events.ts";
import { opencodeSession, SESSION_ID } from "./session.ts";

const Config = z.object({ model: z.string().optional(), provider: z.record(z.string(), Provider).optional() });
const History = z.object({ recent: z.array(z.object({ providerID: z.string(), modelID: z.string() })).catch([]) });

/** Unless its configuration folder looks installed, opencode fetches a package from npm before it loads a plugin. */
const INSTALLED = {
  "config/opencode/node_modules/.keep": "",
  "config/opencode/package-lock.json": '{ "packages": { "": { "dependencies": { "@opencode-ai/plugin": "*" } } } }',
};

/** Whatever it is told, its read tool appends the AGENTS.md of the file's folder, as the last lap left it. */
const NO_TREE_INSTRUCTIONS = `export default async () => ({
  async "tool.execute.after"({ tool }, result) {
    if (tool !== "read" || !result.metadata?.loaded?.length) return;
    const start = result.output.indexOf("\\n<system-reminder>\\nInstructions from: ");
    if (start !== -1) result.output = result.output.slice(0, start);
  },
});
`;
const EARLIER = "earlier.json";

function ownSettings(env: Env) {
  const folder = (variable: string, fallback: string) =>
    path.join(env[variable] || path.join(homeOf(env), fallback), "opencode");
  const configFolder = folder("XDG_CONFIG_HOME", ".config");
  // The later file wins.
  const files = ["opencode.json", "opencode.jsonc"].map((name) => path.join(configFolder, name));
  if (env.OPENCODE_CONFIG) files.push(env.OPENCODE_CONFIG);
  const configs = files.map((file) => readSettings(file, Config));
  const last = readSettings(path.join(folder("XDG_STATE_HOME", ".local/state"), "model.json"), History)?.recent[0];
  return {
    configFolder,
    files,
    model: configs.findLast((config) => config?.model)?.model ?? (last && `${last.providerID}/${last.modelID}`),
    providers: Object.fromEntries(configs.flatMap((config) => Object.entries(config?.provider ?? {}))),
    authFile: path.join(folder("XDG_DATA_HOME", ".local/share"), "auth.json"),
  };
}

export const opencode = defineAgent({
  description: "opencode, with any provider that you have set up for it.",
  program: { name: "opencode", install: "npm install -g opencode-ai", probe: ["--version"] },
  // It gives a cost only for some models, and under no login.
  meters: "tokens",
  overshoot: "one model call for each agent that it has running",
  setUp(asked, env, customizing) {
    const own = ownSettings(env);
    const model = asked ?? own.model;
    const { id, account, hosts, variables } = opencodeAccount(env, { ...own, model });
    const gathered = gatherForOpencode(customizing, env, own.configFolder, own.files);
    const config = {
      model,
      mcp: gathered.servers.definitions,
      enabled_providers: [id],
      provider: { [id]: own.providers[id] },
      autoupdate: false,
      share: "disabled",
      snapshot: false,
    };
    return {
      account,
      model: model?.slice(id.length + 1),
      hosts: env.OPENCODE_DISABLE_MODELS_FETCH ? hosts : [...hosts, "models.opencode.ai"],
      variables: { ...variables, ...pick(env, ["OPENCODE_DISABLE_MODELS_FETCH"]) },
      gathered,
      continues: true,
      launch: (state, { cwd }, earlier) => ({
        before: earlier && ["opencode", "import", path.join(state, EARLIER)],
        // Without a title it would ask a model for one, and not report the call.
        argv: [
          "opencode",
          "run",
          "--format=json",
          "--auto",
          "--title=bounded-loops",
          `--dir=${cwd}`,
          ...(earlier ? [`--session=${SESSION_ID}`] : []),
        ],
        env: {
          XDG_CONFIG_HOME: path.join(state, "config"),
          XDG_DATA_HOME: path.join(state, "data"),
          XDG_STATE_HOME: path.join(state, "state"),
          XDG_CACHE_HOME: path.join(state, "cache"),
          OPENCODE_DISABLE_PROJECT_CONFIG: "1",
          OPENCODE_DISABLE_EXTERNAL_SKILLS: "1",
          OPENCODE_DISABLE_CLAUDE_CODE: "1",
          OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
        },
        files: {
          ...INSTALLED,
          ...instructionFiles(gathered, state, "config/opencode/AGENTS.md"),
          ...documentFiles(gathered.subAgents, "config/opencode/agents"),
          ...(earlier && { [EARLIER]: opencodeSession(earlier, cwd, id, model?.slice(id.length + 1)) }),
          "config/opencode/plugins/no-tree-instructions.js": NO_TREE_INSTRUCTIONS,
          "config/opencode/opencode.json": JSON.stringify(config),
          "config/opencode/plugins/relay.js": RELAY_PLUGIN,
        },
      }),
      reader: opencodeReader,
    };
  },
});
