import path from "node:path";
import { defineAgent } from "../agent/define.ts";
import { homeOf, pick } from "../agent/settings.ts";
import type { Gathered } from "../customizations/gather.ts";
import { claudeAccount } from "./account.ts";
import { claudeFiles, gatherForClaude } from "./customizations.ts";
import { claudeReader } from "./events.ts";
import { claudeSession } from "./session.ts";
import { ownSettings, refuseProjectProvider } from "./settings.ts";

const VARIABLES = [
  ...["ANTHROPIC_BASE_URL", "ANTHROPIC_CUSTOM_HEADERS", "ANTHROPIC_BETAS", "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS"],
  ...["OPUS", "SONNET", "HAIKU", "FABLE"].map((family) => `ANTHROPIC_DEFAULT_${family}_MODEL`),
  ...["ANTHROPIC_SMALL_FAST_MODEL", "CLAUDE_CODE_CERT_STORE"],
  ...["CLAUDE_CODE_CLIENT_CERT", "CLAUDE_CODE_CLIENT_KEY", "CLAUDE_CODE_CLIENT_KEY_PASSPHRASE"],
];
/** The engine forwards these from the shell, but Claude Code also takes them from its settings. */
const NETWORK_SETTINGS = [
  ...["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "https_proxy", "http_proxy", "no_proxy"],
  ...["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"],
];

// The web tools call the model without a record, where no cap could stop them.
const TOOLS = ["Bash", "Read", "Edit", "Write", "Glob", "Grep"];
const EARLIER = "earlier.jsonl";

// Without partial messages, the stream never gives a reply's true count of output tokens.
const EVENTS = ["--output-format=stream-json", "--verbose", "--include-partial-messages"];
// The "user" settings are those in the lap's own state folder.
const NO_WORKSPACE_SETTINGS = ["--setting-sources=user", "--strict-mcp-config"];

/** An allow-list, because Claude Code refuses to skip its permissions as root. */
function permissions({ skills, commands, subAgents, servers }: Gathered): string[] {
  const hasSkills = skills.length + commands.size > 0;
  const tools = [...TOOLS, ...(hasSkills ? ["Skill"] : []), ...(subAgents ? ["Agent"] : [])];
  const ofServers = Object.keys(servers.definitions).map((name) => `mcp__${name.replace(/[^\w-]/g, "_")}`);
  return [
    ...["--permission-mode=acceptEdits", `--tools=${tools}`, `--allowedTools=${[...tools, ...ofServers]}`],
    ...(hasSkills ? [] : ["--disable-slash-commands"]),
  ];
}

export const claudeCode = defineAgent({
  description: "Claude Code, with your login or an API key.",
  program: { name: "claude", install: "npm install -g @anthropic-ai/claude-code", probe: ["--version"] },
  meters: "cost",
  overshoot: "one model call for each agent that it has running",
  setUp(asked, hostEnv, customizing) {
    const folder = hostEnv.CLAUDE_CONFIG_DIR || path.join(homeOf(hostEnv), ".claude");
    const settings = ownSettings(folder);
    const env = { ...hostEnv, ...settings.env };
    if (customizing) refuseProjectProvider(customizing, env);
    const network = pick(settings.env, NETWORK_SETTINGS);
    const proxy = network.https_proxy ?? network.HTTPS_PROXY ?? network.http_proxy ?? network.HTTP_PROXY;
    const model = asked ?? (env.ANTHROPIC_MODEL || settings.model);
    const gathered = gatherForClaude(customizing, hostEnv, folder);
    return {
      ...claudeAccount(env, folder, Boolean(settings.apiKeyHelper)),
      // An alias such as "sonnet" names no price; each reply says which model gave it.
      model: model && /\d/.test(model.replace(/\[.*\]$/, "")) ? model : undefined,
      variables: { ...pick(env, VARIABLES), ...network },
      proxy: proxy ? { url: proxy, bypass: env.no_proxy ?? env.NO_PROXY } : undefined,
      gathered,
      continues: true,
      launch: (state, { left, cwd }, earlier) => ({
        argv: [
          ...["claude", "--print", ...EVENTS, ...permissions(gathered), ...NO_WORKSPACE_SETTINGS],
          `--mcp-config=${path.join(state, "mcp.json")}`,
          ...(earlier ? [`--resume=${path.join(state, EARLIER)}`] : []),
          ...(model ? [`--model=${model}`] : []),
          ...(left.costUsd === undefined ? [] : [`--max-budget-usd=${left.costUsd}`]),
        ],
        env: {
          CLAUDE_CONFIG_DIR: state,
          CLAUDE_CODE_TMPDIR: path.dirname(state),
          CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
          CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
          CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
          // Or else an @name in a gate's output would attach that file.
          CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1",
          CLAUDE_CODE_MAX_RETRIES: "5",
        },
        files: {
          ...claudeFiles(gathered),
          ...(earlier && { [EARLIER]: claudeSession(earlier, cwd) }),
          // A skill can bring hooks, and a hook can call the model unseen.
          "settings.json": JSON.stringify({ effortLevel: settings.effortLevel, disableAllHooks: true }),
        },
      }),
      reader: claudeReader,
    };
  },
});
