import { describe, expect, test } from "vitest";
import { KEY } from "./clis.ts";
import { create, home } from "./one-turn.ts";

const TOKEN = "made-up-token-0123456789";

describe.each([
  ["claude-code", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", ".claude/.credentials.json", { claudeAiOauth: { TOKEN } }],
  ["codex", "OPENAI_API_KEY", "OPENAI_BASE_URL", ".codex/auth.json", { tokens: { TOKEN } }],
  ["gemini", "GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL", ".gemini/oauth_creds.json", { TOKEN }],
  ["opencode", "OPENAI_API_KEY", "OPENAI_BASE_URL", ".local/share/opencode/auth.json", { openai: { type: "oauth" } }],
])("who pays for %s", (runner, key, baseUrl, file, login) => {
  const both = (more = {}) => create(runner, { HOME: home({ [file]: login }), [key]: KEY, ...more });
  /** The Gemini CLI takes a login only if it is set to. */
  const withLogin = { GOOGLE_GENAI_USE_GCA: "true" };

  test("a login, though a key is exported", async () => {
    const { account, needs } = await both(withLogin);
    expect(account).toMatch(new RegExp(`^your .* login, not the key in ${key} \\(BOUNDED_LOOPS_ACCOUNT=key`));
    expect(needs.env).not.toContain(key);
  });

  test("the key, when the user says so", async () => {
    const { account, needs } = await both({ ...withLogin, BOUNDED_LOOPS_ACCOUNT: " Key" });
    expect(account).toMatch(new RegExp(`^the key in ${key}, not your`));
    expect(account).not.toContain(KEY);
    expect(needs.env).toContain(key);
  });

  test("the key, for an endpoint of the user's own, whose host is then the one to reach", async () => {
    const { account, needs } = await both({ [baseUrl]: "https://gateway.test:8443/v1" });
    expect(account).toMatch(/^the key/);
    expect(needs.hosts[0]).toBe("gateway.test:8443");
  });

  test("nobody else, when the account that was asked for is missing", async () => {
    const asked = create(runner, { HOME: home(), [key]: KEY, BOUNDED_LOOPS_ACCOUNT: "login" });
    await expect(asked).rejects.toThrow(/asks for a login, and there is none: .*run `/);
    await expect(both({ BOUNDED_LOOPS_ACCOUNT: "subscription" })).rejects.toThrow("must be login or key");
  });

  test("a broken login file is named, and never quoted", async () => {
    const error = await create(runner, { HOME: home({ [file]: `{ "a": ${TOKEN}` }) }).catch((thrown) => thrown);
    expect(error.message).toContain(`${file} has a syntax error`);
    expect(error.message).not.toContain("made-up");
  });

  test("a base URL that is none is refused", async () => {
    await expect(both({ [baseUrl]: "gateway.test:8443" })).rejects.toThrow("must be a URL");
  });
});

test.each([
  ["claude-code", ".claude/settings.json", '\uFEFF{\r\n"model": "claude-haiku-4-5"\r\n}', "claude-haiku-4-5"],
  ["claude-code", ".claude/settings.json", '{ "model": "opus[1m]" }', undefined],
  ["codex", ".codex/config.toml", '\uFEFF# Mine\r\nmodel = "gpt-5"\r\n', "gpt-5"],
  ["gemini", ".gemini/settings.json", '{ /* mine */ "model": { "name": "gemini-2.5-pro" } }', "gemini-2.5-pro"],
  ["opencode", ".config/opencode/opencode.jsonc", '{ "model": "openrouter/z-ai/glm-4.6", }', "z-ai/glm-4.6"],
  ["opencode", ".local/state/opencode/model.json", '{ "recent": [{ "providerID": "a", "modelID": "b" }] }', "b"],
])("%s takes its model from %s", async (runner, file, text, model) => {
  expect((await create(runner, { HOME: home({ [file]: text }) })).model).toBe(model);
});

test("Claude Code takes a gateway from its settings, and no other variable", async () => {
  const env = { ANTHROPIC_BASE_URL: "http://gateway.test", ANTHROPIC_AUTH_TOKEN: KEY, NODE_OPTIONS: "--inspect" };
  const { needs } = await create("claude-code", { HOME: home({ ".claude/settings.json": { env } }) });
  expect(needs).toEqual({ env: ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL"], hosts: ["gateway.test:80"] });
});

test("with no account, the preview says how to get one", async () => {
  expect((await create("codex", { HOME: home() })).account).toContain("codex login");
  await expect(create("opencode", { HOME: home() })).rejects.toThrow("opencode auth login");
  await expect(create("opencode", { HOME: home() }, { model: "gpt-5" })).rejects.toThrow("PROVIDER/MODEL");
});
