// The user's Hermes set-up, reduced to a model, an endpoint and an account. Hooks, plugins, MCP servers, fallback
// providers and the tokens of its chat gateways are left out.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseEnv } from "node:util";
import { Refusal } from "@bounded-loops/core";
import { parse as parseYaml } from "yaml";
import * as z from "zod";
import { type Account, CLAUDE_LOGIN_FIX, chooseAccount, inVariable, isClaudeLoginToken } from "../agent/account.ts";
import type { Env } from "../agent/define.ts";
import { secretsIn } from "../agent/login.ts";
import { homeOf, hostOf, pick, readSettings } from "../agent/settings.ts";
import { AuthStore, savedAccounts } from "./login.ts";

interface Provider {
  /** The variables that may hold its key, and the one that moves its endpoint. */
  keys: string[];
  urlVariable?: string;
  host?: string;
  /** Where a login is refreshed. */
  loginHost?: string;
}

const standard = (prefix: string, host?: string): Provider => ({
  keys: [`${prefix}_API_KEY`],
  urlVariable: `${prefix}_BASE_URL`,
  host,
});

const PROVIDERS: Record<string, Provider> = {
  openrouter: standard("OPENROUTER", "openrouter.ai"),
  // Its ANTHROPIC_TOKEN holds a Claude login.
  anthropic: standard("ANTHROPIC", "api.anthropic.com"),
  "openai-api": standard("OPENAI", "api.openai.com"),
  "openai-codex": { keys: [], host: "chatgpt.com", loginHost: "auth.openai.com" },
  nous: { keys: [], host: "inference-api.nousresearch.com", loginHost: "portal.nousresearch.com" },
  gemini: { ...standard("GEMINI", "generativelanguage.googleapis.com"), keys: ["GOOGLE_API_KEY", "GEMINI_API_KEY"] },
  xai: standard("XAI", "api.x.ai"),
  "xai-oauth": { keys: [], host: "api.x.ai", loginHost: "auth.x.ai" },
  deepseek: standard("DEEPSEEK", "api.deepseek.com"),
  zai: { ...standard("GLM", "api.z.ai"), keys: ["GLM_API_KEY", "ZAI_API_KEY"] },
  "kimi-coding": standard("KIMI", "api.moonshot.ai"),
  minimax: standard("MINIMAX", "api.minimax.io"),
  alibaba: standard("DASHSCOPE", "dashscope-intl.aliyuncs.com"),
  copilot: { keys: ["COPILOT_GITHUB_TOKEN"], host: "api.githubcopilot.com" },
  huggingface: { ...standard("HF", "router.huggingface.co"), keys: ["HF_TOKEN"] },
};

/** Most providers that are not listed name their variables after themselves. */
const providerNamed = (name: string): Provider => PROVIDERS[name] ?? standard(name.toUpperCase().replace(/\W/g, "_"));

const providerWithKey = (isSet: (variable: string) => boolean): string | undefined =>
  Object.keys(PROVIDERS).find((name) => providerNamed(name).keys.some(isSet));

const text = z.string().nullish();
const Endpoint = z.looseObject({ name: text, base_url: text, api: text, api_key: text, key_env: text });
const Model = Endpoint.extend({ default: text, provider: text });
const Config = z.object({
  model: z.preprocess((model) => (typeof model === "string" ? { default: model } : (model ?? {})), Model),
  providers: z.record(z.string(), Endpoint).nullish(),
  custom_providers: z.array(Endpoint).nullish(),
  agent: z.object({ reasoning_effort: z.unknown().optional() }).nullish(),
  skills: z.object({ disabled: z.array(z.string()) }).catch({ disabled: [] }),
});

function activeProfile(root: string): string {
  const file = path.join(root, "active_profile");
  const name = existsSync(file) ? readFileSync(file, "utf8").trim() : "";
  return name && name !== "default" ? path.join(root, "profiles", name) : root;
}

export function ownSetup(asked: string | undefined, exported: Env) {
  const root = exported.HERMES_HOME || path.join(homeOf(exported), ".hermes");
  const folder = activeProfile(root);
  const file = (name: string) => path.join(folder, name);
  // As in Hermes, its .env file overrides the environment.
  const env = { ...exported, ...readSettings(file(".env"), z.record(z.string(), z.string()), parseEnv) };
  const config =
    readSettings(file("config.yaml"), Config, (yaml) => parseYaml(yaml, { logLevel: "error" }) ?? {}) ??
    Config.parse({});
  const store = readSettings(file("auth.json"), AuthStore) ?? AuthStore.parse({});

  const model = asked || env.HERMES_INFERENCE_MODEL || config.model.default;
  const provider =
    [config.model.provider, env.HERMES_INFERENCE_PROVIDER].find((name) => name && name !== "auto") ??
    (config.model.base_url && !config.model.base_url.includes("openrouter.ai") ? "custom" : undefined) ??
    store.active_provider ??
    providerWithKey((name) => Boolean(env[name]));
  if (!provider)
    throw new Refusal("Hermes has no provider yet: run `hermes model`, or set a key such as OPENROUTER_API_KEY");
  if (!model) throw new Refusal("Hermes has no model yet: run `hermes model`, or name one with --model");

  const name = provider.replace(/^custom:/, "");
  const listed = config.providers?.[name];
  const custom = config.custom_providers?.find(
    (each) => each.name?.toLowerCase().replaceAll(" ", "-") === name.toLowerCase(),
  );
  const settings = {
    model: { ...config.model, default: model, provider },
    providers: listed && { [name]: listed },
    custom_providers: custom && [custom],
    agent: config.agent ?? undefined,
  };
  const { keys, urlVariable = "", host, loginHost } = providerNamed(provider);
  const endpoint = { ...config.model, ...listed, ...custom };
  const url = (endpoint.api || endpoint.base_url || env[urlVariable])?.replace(REFERENCE, (_, name) => env[name] ?? "");
  const modelHost = url ? hostOf(url, "Hermes' base URL") : host;

  const referred = pick(
    env,
    [...JSON.stringify(settings).matchAll(REFERENCE)].flatMap(([, name]) => name ?? []),
  );
  if ([endpoint.api_key, ...Object.values(referred)].some(isClaudeLoginToken))
    throw new Refusal(`${file("config.yaml")} gives Hermes a token, and ${CLAUDE_LOGIN_FIX}`);
  const configured: Account = {
    kind: "key",
    name: `${modelHost ?? provider}, as Hermes' config.yaml sets it up`,
    fix: "run `hermes model`",
    secrets: secretsIn([endpoint.api_key, referred]),
  };
  const inFile = (account: Account | undefined, key: string) =>
    account && env[key] !== exported[key] ? { ...account, name: `${account.name} of ${file(".env")}` } : account;
  const candidates = [
    ...(endpoint.key_env ? [endpoint.key_env] : keys)
      .filter((key) => !isClaudeLoginToken(env[key]))
      .map((key) => inFile(inVariable(env, key), key)),
    ...savedAccounts(folder, store, provider),
  ];
  const fix = provider === "anthropic" ? CLAUDE_LOGIN_FIX : configured.fix;
  const selfContained = endpoint.api_key || (modelHost !== host && !candidates.some(Boolean));
  const account = selfContained ? configured : chooseAccount(candidates, { env, prefersKey: modelHost !== host, fix });
  return {
    root,
    folder,
    disabledSkills: config.skills.disabled,
    model,
    settings,
    account: { ...account, secrets: configured.secrets },
    variables: { ...referred, ...pick(env, [urlVariable]) },
    hosts: [modelHost, account.kind === "login" && loginHost].filter((each) => typeof each === "string"),
  };
}

/** How config.yaml refers to a variable. */
const REFERENCE = /\$\{(\w+)\}/g;
