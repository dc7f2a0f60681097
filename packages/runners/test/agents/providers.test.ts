// Which provider an agent's requests go to, and on whose account. The hosts are those that the real agents ask for.
import path from "node:path";
import { onMacOs } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { Recorder } from "../../src/agent/recorder.ts";
import { claudeReader } from "../../src/claude-code/events.ts";
import { ownSettings, refuseProjectProvider } from "../../src/claude-code/settings.ts";
import { geminiReader } from "../../src/gemini/events.ts";
import { KEY } from "./clis.ts";
import { create, home } from "./one-turn.ts";

const use = (cloud: string) => ({ [`CLAUDE_CODE_USE_${cloud}`]: "1" });
const AWS = { AWS_ACCESS_KEY_ID: "made-up", AWS_SECRET_ACCESS_KEY: KEY, AWS_DEFAULT_REGION: "eu-west-3" };
const VERTEX = { ...use("VERTEX"), CLAUDE_CODE_SKIP_VERTEX_AUTH: "1" };
const GATEWAY = "https://gateway.test/claude";
const BEDROCK_HOSTS = ["bedrock.eu-west-3.amazonaws.com", "bedrock-runtime.eu-west-3.amazonaws.com"];

describe("Claude Code, where the user also has a personal login and a key", () => {
  function claude(env, files = {}) {
    const HOME = home({ ".claude/.credentials.json": { claudeAiOauth: {} }, ...files });
    return create("claude-code", { HOME, ANTHROPIC_API_KEY: KEY, ...env });
  }

  test.each([
    [{ ...use("BEDROCK"), ...AWS }, BEDROCK_HOSTS],
    [{ ...use("BEDROCK"), ...use("MANTLE"), ...AWS }, [...BEDROCK_HOSTS, "bedrock-mantle.eu-west-3.api.aws"]],
    [
      { ...use("ANTHROPIC_AWS"), ...AWS, ANTHROPIC_AWS_WORKSPACE_ID: "w" },
      ["aws-external-anthropic.eu-west-3.api.aws"],
    ],
    [
      { ...use("FOUNDRY"), ANTHROPIC_FOUNDRY_RESOURCE: "r", ANTHROPIC_FOUNDRY_API_KEY: KEY },
      ["r.services.ai.azure.com"],
    ],
    [
      {
        ...use("BEDROCK"),
        ANTHROPIC_BEDROCK_BASE_URL: GATEWAY,
        CLAUDE_CODE_SKIP_BEDROCK_AUTH: "true",
        ANTHROPIC_AUTH_TOKEN: KEY,
      },
      ["gateway.test"],
    ],
    [{ ...VERTEX, ANTHROPIC_VERTEX_BASE_URL: GATEWAY, CLAUDE_CODE_CLIENT_CERT: "/c.pem" }, ["gateway.test"]],
    [VERTEX, ["us-east5-aiplatform.googleapis.com"]],
    [
      { ...VERTEX, CLOUD_ML_REGION: "eu", VERTEX_REGION_CLAUDE_HAIKU_4_5: "global" },
      ["aiplatform.eu.rep.googleapis.com", "aiplatform.googleapis.com"],
    ],
  ])("%j is forwarded, with nothing else, and reaches only %j", async (env, hosts) => {
    for (const runner of [await claude(env), await claude({}, { ".claude/settings.json": { env } })]) {
      expect(runner.needs.hosts).toEqual(hosts);
      expect(runner.needs.env.toSorted()).toEqual(Object.keys(env).sort());
      expect(runner.lacksAccount).toBeFalsy();
    }
  });

  test.each([
    [{ ...use("BEDROCK"), AWS_PROFILE: "work" }, {}, "aws configure export-credentials"],
    [{ ...use("FOUNDRY"), ANTHROPIC_FOUNDRY_RESOURCE: "r" }, {}, "ANTHROPIC_FOUNDRY_API_KEY"],
    [use("VERTEX"), {}, "GOOGLE_APPLICATION_CREDENTIALS"],
    [{ ANTHROPIC_API_KEY: undefined }, { ".claude/settings.json": { apiKeyHelper: "vault read key" } }, "apiKeyHelper"],
  ])("%j %j has no account that a lap can use, and takes no other", async (env, files, fix) => {
    const runner = await claude(env, files);
    expect(runner).toMatchObject({ lacksAccount: true, account: expect.stringContaining(fix) });
    expect(runner.needs.env).not.toContain("ANTHROPIC_API_KEY");
    expect(runner.needs.hosts).not.toContain("platform.claude.com");
  });

  test("a provider that is not known is refused, and a switch that is off or names none is not", async () => {
    await expect(claude(use("NEW_CLOUD"))).rejects.toThrow("CLAUDE_CODE_USE_NEW_CLOUD is set");
    const harmless = { CLAUDE_CODE_USE_NEW_CLOUD: "0", ...use("POWERSHELL_TOOL") };
    expect((await claude(harmless)).account).toMatch(/^your Claude login/);
  });

  test("an organization's variables come before the user's", () => {
    const folder = home({ "settings.json": { env: { A: "user", B: "user" } }, "managed.json": { env: { A: 1 } } });
    expect(ownSettings(folder, path.join(folder, "managed.json")).env).toEqual({ A: "1", B: "user" });
  });

  test.each([use("BEDROCK"), { ANTHROPIC_BASE_URL: GATEWAY }])(
    "a repository's %j stops the run until the user has chosen",
    (env) => {
      const text = (file) => (file === ".claude/settings.json" ? JSON.stringify({ env }) : undefined);
      const inRepository = (own) => () => refuseProjectProvider({ project: { subfolder: "app", text } }, own);
      const [name] = Object.keys(env);
      expect(inRepository({})).toThrow(`.claude/settings.json sets ${name}`);
      expect(inRepository({ [name]: "" })).not.toThrow();
    },
  );
});

describe("a login in the keychain", () => {
  test.each([
    [
      "claude-code",
      { ".claude.json": { oauthAccount: { emailAddress: "a@example.test" } } },
      "ANTHROPIC_API_KEY",
      "claude setup-token",
    ],
    ["codex", { ".codex/config.toml": 'cli_auth_credentials_store = "keyring"' }, "OPENAI_API_KEY", '"file"'],
  ])("of %s does not give way to an exported key, unless the user says so", async (runner, files, key, fix) => {
    const env = { HOME: home(files), [key]: KEY };
    onMacOs();
    const unasked = await create(runner, env);
    expect(unasked).toMatchObject({ lacksAccount: true, account: expect.stringContaining(fix), needs: { env: [] } });
    expect((await create(runner, { ...env, BOUNDED_LOOPS_ACCOUNT: "key" })).account).toBe(`the key in ${key}`);
  });
});

describe("the Gemini CLI, where there is a login file", () => {
  function gemini(selectedType, env = {}, files = {}) {
    const settings = { ".gemini/settings.json": { security: { auth: { selectedType } } } };
    return create("gemini", { HOME: home({ ".gemini/oauth_creds.json": {}, ...settings, ...files }), ...env });
  }
  const key = { GEMINI_API_KEY: KEY };
  const vertex = { GOOGLE_APPLICATION_CREDENTIALS: "/adc.json", GOOGLE_CLOUD_LOCATION: "us" };

  test.each([
    [undefined, key, /^the key/, "generativelanguage.googleapis.com"],
    [undefined, {}, /^your Google login/, "cloudcode-pa.googleapis.com"],
    ["oauth-personal", key, /^your Google login/, "cloudcode-pa.googleapis.com"],
    ["gemini-api-key", {}, /^the Gemini CLI is set to use a key/, "generativelanguage.googleapis.com"],
    ["vertex-ai", { ...key, ...vertex }, /^your Google Vertex AI/, "aiplatform.us.rep.googleapis.com"],
    [
      undefined,
      { GOOGLE_GENAI_USE_VERTEXAI: "true" },
      /^no credentials for Google Vertex/,
      "aiplatform.googleapis.com",
    ],
  ])("set to %s, with %j, uses %s", async (selectedType, env, account, host) => {
    const runner = await gemini(selectedType, env);
    expect([runner.account, runner.needs.hosts[0]]).toEqual([expect.stringMatching(account), host]);
  });

  test("takes its key from its own .env, and refuses a way to sign in that a lap lacks", async () => {
    const runner = await gemini(undefined, {}, { ".gemini/.env": `GEMINI_API_KEY="${KEY}"\r\nOTHER=1\r\n` });
    expect(runner.needs.env).toEqual(["GEMINI_API_KEY"]);
    await expect(gemini("compute-default-credentials", key)).rejects.toThrow("/auth");
  });
});

test("opencode is never given a Claude login", async () => {
  const token = "sk-ant-oat01-made-up-token";
  const opencode = (anthropic, env) =>
    create("opencode", { HOME: home({ ".local/share/opencode/auth.json": { anthropic } }), ...env });
  for (const saved of [{ type: "oauth" }, { type: "api", key: token }]) {
    expect(await opencode(saved, { ANTHROPIC_API_KEY: token })).toMatchObject({
      lacksAccount: true,
      account: expect.stringContaining("--runner claude-code"),
      needs: { env: [] },
    });
    expect((await opencode(saved, { ANTHROPIC_API_KEY: KEY })).account).toBe("the key in ANTHROPIC_API_KEY");
  }
});

describe("a fault of the account is not waited out", () => {
  const newRecorder = () => new Recorder({ spent() {}, doing() {} }, () => []);

  test.each([
    ["cloud_credential_error", "account"],
    ["oauth_org_not_allowed", "account"],
    ["account_on_hold", "permanent"],
    ["verification_required", "permanent"],
    ["server_error", "wait"],
  ])("Claude Code's %s is of the kind %s", (error, kind) => {
    const recorder = newRecorder();
    const message = { id: "1", model: "<synthetic>", usage: {}, content: [{ type: "text", text: "API Error" }] };
    claudeReader(recorder).event({ type: "assistant", message, error, api_error_status: null });
    expect(recorder.error.kind).toBe(kind);
  });

  test("nor is Google's refusal of a personal login", () => {
    const recorder = newRecorder();
    const reader = geminiReader(recorder);
    reader.stderr("Error authenticating: IneligibleTierError: This client is no longer supported");
    reader.exited(1);
    expect(recorder.error.kind).toBe("account");
  });
});
