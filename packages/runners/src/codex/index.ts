import path from "node:path";
import { parse, stringify } from "smol-toml";
import * as z from "zod";
import { defineAgent } from "../agent/define.ts";
import { homeOf, pick, readSettings } from "../agent/settings.ts";
import { documentFiles, instructionFiles } from "../customizations/lap-files.ts";
import { codexAccount, Provider } from "./account.ts";
import { gatherForCodex, withoutTreeSkills } from "./customizations.ts";
import { codexReader } from "./events.ts";
import { codexSession } from "./session.ts";

const Config = z.object({
  model: z.string().optional(),
  model_reasoning_effort: z.string().optional(),
  model_provider: z.string().optional(),
  model_providers: z.record(z.string(), Provider).optional(),
  openai_base_url: z.string().optional(),
  developer_instructions: z.string().optional(),
  cli_auth_credentials_store: z.string().optional(),
});

const HEADLESS = {
  // Its own sandbox does not nest in ours, and when it breaks, Codex reports success and changes nothing.
  sandbox_mode: "danger-full-access",
  approval_policy: "never",
  // A login shell would replace the PATH that the engine gave.
  allow_login_shell: false,
  shell_environment_policy: { ignore_default_excludes: false },
  cli_auth_credentials_store: "file",
  project_doc_max_bytes: 0,
  analytics: { enabled: false },
  features: {
    apps: false,
    hooks: false,
    plugins: false,
    image_generation: false,
    unbounded_connection_retries: false,
    enable_request_compression: false,
  },
};

export const codex = defineAgent({
  description: "The Codex CLI, with your ChatGPT login or an API key.",
  program: { name: "codex", install: "npm install -g @openai/codex", probe: ["--version"] },
  meters: "tokens",
  overshoot: "one model call for each agent that it has running",
  setUp(asked, env, customizing) {
    const folder = env.CODEX_HOME || path.join(homeOf(env), ".codex");
    const { model_providers, ...own } = readSettings(path.join(folder, "config.toml"), Config, parse) ?? {};
    const provider = own.model_provider ? model_providers?.[own.model_provider] : undefined;
    const gathered = gatherForCodex(customizing, env, folder);
    const config = {
      ...own,
      developer_instructions: customizing && own.developer_instructions,
      mcp_servers: gathered.servers.definitions,
      model: asked ?? own.model,
      openai_base_url: own.openai_base_url ?? (env.OPENAI_BASE_URL || undefined),
      model_providers: provider && { [String(own.model_provider)]: provider },
    };
    const { account, hosts } = codexAccount(env, folder, provider, config);
    const key = account.variables?.OPENAI_API_KEY;
    return {
      account,
      hosts,
      model: config.model,
      variables: pick(env, ["CODEX_CA_CERTIFICATE", ...Object.values(provider?.env_http_headers ?? {})]),
      gathered,
      continues: true,
      launch(state, { cwd, prompt }, earlier) {
        const forTree = { skills: withoutTreeSkills(prompt), projects: { [cwd]: { trust_level: "untrusted" } } };
        const session = earlier && codexSession(earlier, cwd, own.model_provider);
        const resume = session ? ["resume", session.id] : [];
        return {
          argv: ["codex", "exec", "--json", "--skip-git-repo-check", "--ignore-rules", ...resume, "-"],
          // `codex exec` takes a key only under this name.
          env: { CODEX_HOME: state, ...(key && { CODEX_API_KEY: key }) },
          files: {
            ...instructionFiles(gathered, state, "AGENTS.md"),
            ...documentFiles(gathered.subAgents, "agents"),
            ...session?.files,
            "config.toml": stringify({ ...config, ...HEADLESS, ...forTree }),
          },
        };
      },
      reader: (recorder) => codexReader(recorder, account, config.model),
    };
  },
});
