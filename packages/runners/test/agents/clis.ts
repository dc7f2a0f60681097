import type { AgentCli } from "./suite.ts";

export const KEY = "sk-made-up-key-0123456789";

export const CLAUDE_CODE: AgentCli = {
  runner: "claude-code",
  model: "claude-sonnet-4-5",
  env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY }),
  triesOfBadLogin: 2,
};

export const CODEX: AgentCli = {
  runner: "codex",
  model: "gpt-5",
  env: (url) => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY }),
  triesOfBadLogin: 2,
};

export const GEMINI: AgentCli = {
  runner: "gemini",
  model: "gemini-2.5-pro",
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
  triesOfBadLogin: 1,
};

export const OPENCODE: AgentCli = {
  runner: "opencode",
  model: "anthropic/claude-sonnet-4-5",
  env: (url) => ({ ANTHROPIC_BASE_URL: `${url}/v1`, ANTHROPIC_API_KEY: KEY, OPENCODE_DISABLE_MODELS_FETCH: "1" }),
  triesOfBadLogin: 1,
};

export const HERMES: AgentCli = {
  runner: "hermes",
  model: "claude-sonnet-4-5",
  env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY }),
  triesOfBadLogin: 1,
  blocked: ["openrouter.ai:443"],
};
