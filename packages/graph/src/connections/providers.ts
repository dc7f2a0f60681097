// The providers file names agent CLIs. Each becomes a profile, as a [runners.NAME] table in config.toml would.
import path from "node:path";
import { showCommand } from "@bounded-loops/core";
import type { Spec } from "@bounded-loops/core/internal/model";
import { type Engine, VariableName } from "@bounded-loops/core/internal/prepare";
import { parseToml, readTextFile, TASK_BYTES } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { anyCase } from "../manifest/fields.ts";

const words = z.array(z.string()).default([]);
const variables = z.array(VariableName).default([]);

const Provider = z.strictObject({
  binary: z.string().trim().min(1),
  args: words,
  prompt_via: anyCase(z.enum(["stdin", "arg"])).default("stdin"),
  post_prompt_args: words,
  workspace_arg: z.string().default(""),
  usage_args: words,
  envelope: z.string().trim().toLowerCase().default(""),
  unset_env: variables,
  env_grant: variables,
});

const ProvidersFile = z.strictObject({ providers: z.record(z.string(), Provider) });

/** Where the reply and the usage are in what a CLI prints, once it is given its `usage_args`. */
const ENVELOPES: Record<string, object> = {
  claude: {
    reply: { text: "result" },
    total: {
      input: "usage.input_tokens",
      output: "usage.output_tokens",
      cache_read: "usage.cache_read_input_tokens",
      cache_write: "usage.cache_creation_input_tokens",
      cost_usd: "total_cost_usd",
    },
    errors: [{ when: { is_error: true }, message: "result" }],
  },
  codex: {
    reply: { when: { "item.type": "agent_message" }, text: "item.text" },
    total: {
      when: { type: "turn.completed" },
      input: "usage.input_tokens",
      output: "usage.output_tokens",
      cache_read: "usage.cached_input_tokens",
      input_includes_cache: true,
    },
    errors: [{ when: { type: "turn.failed" }, message: "error.message" }],
  },
};

/** With an envelope that we cannot read, the CLI is run for its plain text, and so cannot be put under a cap. */
function profileOf(provider: z.output<typeof Provider>, dir: string): Spec {
  const { binary, args, prompt_via, post_prompt_args, workspace_arg, usage_args, envelope } = provider;
  const [, rules] = Object.entries(ENVELOPES).find(([name]) => envelope.startsWith(name)) ?? [];
  const command = showCommand([
    binary.includes("/") ? path.resolve(dir, binary) : binary,
    ...(prompt_via === "arg" ? [...args, "{prompt}"] : args),
    ...post_prompt_args,
    ...(workspace_arg ? [workspace_arg, "{workspace}"] : []),
    ...(rules ? usage_args : []),
  ]);
  const env = provider.env_grant.filter((name) => !provider.unset_env.includes(name));
  return { kind: "profile", command, env, ...rules };
}

/** The same engine, with the file's providers among its named runners. */
export function withProviders(engine: Engine, file: string | undefined): Engine {
  if (file === undefined) return engine;
  const { providers } = parseToml(readTextFile(file, TASK_BYTES), file, ProvidersFile);
  const added = Object.entries(providers).map(([name, each]) => [name, profileOf(each, path.dirname(file))]);
  return {
    ...engine,
    config: { ...engine.config, runners: { ...engine.config.runners, ...Object.fromEntries(added) } },
  };
}

/** Providers that go by their program's name, and not by their runner's. */
const BUILT_IN: Record<string, Spec> = {
  claude: { kind: "claude-code" },
  agy: { kind: "antigravity" },
  dsh: {
    kind: "profile",
    command: "dsh --profile headless {prompt}",
    install: "npm install -g @deepseek-ai/dsh",
    env: ["DEEPSEEK_API_KEY"],
    hosts: ["api.deepseek.com"],
  },
};

export interface KnownProvider {
  runner: Spec;
  origin: "built in" | "yours";
  /** False where the command is given whole, so that a connection's `model_target` only names what it runs. */
  takesModel: boolean;
}

/** Every `provider_id` that a `local_cli` connection can name. The operator's own come before the built-in ones. */
export function providersOf({ registry, config }: Engine): Map<string, KnownProvider> {
  const agents = [...registry.runners].flatMap(([name, { kind }]): [string, Spec][] =>
    kind.programs?.length && kind.options.safeParse({}).success ? [[name, { kind: name }]] : [],
  );
  const known = new Map<string, KnownProvider>();
  for (const [name, runner] of [...agents, ...Object.entries(BUILT_IN)])
    known.set(name, { runner, origin: "built in", takesModel: runner.kind !== "profile" });
  for (const [name, runner] of Object.entries(config.runners)) {
    const isOptionsOnly = registry.runners.has(name) && runner.kind === "profile" && !("command" in runner);
    if (!isOptionsOnly) known.set(name, { runner, origin: "yours", takesModel: false });
  }
  return known;
}
