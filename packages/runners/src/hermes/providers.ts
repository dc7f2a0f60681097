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
  anthropic: {
    ...standard("ANTHROPIC", "api.anthropic.com"),
    keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_TOKEN"],
    loginHost: "platform.claude.com",
  },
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
export const providerNamed = (name: string): Provider =>
  PROVIDERS[name] ?? standard(name.toUpperCase().replace(/\W/g, "_"));

export const providerWithKey = (isSet: (variable: string) => boolean): string | undefined =>
  Object.keys(PROVIDERS).find((name) => providerNamed(name).keys.some(isSet));
