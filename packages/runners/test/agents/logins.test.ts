// Made-up logins in a throwaway home. The providers' own hosts are played by a server on loopback.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import {
  CALC,
  describeOffline,
  FIX,
  loopbackOnly,
  project,
  type Script,
  scriptedModel,
  tlsProxy,
  toolPath,
  writeFiles,
} from "@bounded-loops/test-support";
import { expect, test, vi } from "vitest";
import { CLAUDE_CODE, CODEX, GEMINI, KEY, OPENCODE } from "./clis.ts";
import { create } from "./one-turn.ts";
import { silence, turnsOf, untilWith } from "./suite.ts";

const DAY = 86_400_000;
const jwt = (claims: object) => `eyJhbGciOiJub25lIn0.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.none`;
const ID_TOKEN = jwt({ "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "mine" } });
const tokens = (name: string, expiresAt: number) => ({
  access: jwt({ name, exp: Math.floor(expiresAt / 1000) }),
  refresh: `made-up-refresh-token-${name}`,
  expiresAt,
});
const EXPIRED = tokens("expired", Date.now() - DAY);
const FRESH = tokens("fresh", Date.now() + DAY);

const LOGINS = [
  {
    cli: CLAUDE_CODE,
    file: ".claude/.credentials.json",
    copy: "$CLAUDE_CONFIG_DIR/.credentials.json",
    spell: ({ access, refresh, expiresAt }) => ({
      claudeAiOauth: { accessToken: access, refreshToken: refresh, expiresAt, scopes: ["user:inference"] },
    }),
  },
  {
    cli: CODEX,
    file: ".codex/auth.json",
    copy: "$CODEX_HOME/auth.json",
    spell: ({ access, refresh }) => ({
      auth_mode: "chatgpt",
      tokens: { id_token: ID_TOKEN, access_token: access, refresh_token: refresh, account_id: "mine" },
      last_refresh: new Date().toISOString(),
    }),
  },
  {
    cli: GEMINI,
    file: ".gemini/oauth_creds.json",
    copy: "$GEMINI_CLI_HOME/.gemini/oauth_creds.json",
    spell: ({ access, refresh, expiresAt }) => ({
      access_token: access,
      refresh_token: refresh,
      expiry_date: expiresAt,
    }),
  },
  {
    cli: { ...OPENCODE, model: undefined },
    file: ".local/share/opencode/auth.json",
    copy: "$XDG_DATA_HOME/opencode/auth.json",
    spell: ({ access, refresh, expiresAt }) => ({
      openai: { type: "oauth", access, refresh, expires: expiresAt, accountId: "mine" },
    }),
  },
];

const answer = (body: object) => () => ({ body });
const granted = answer({
  access_token: FRESH.access,
  refresh_token: FRESH.refresh,
  id_token: ID_TOKEN,
  expires_in: 86_400,
  scope: "user:inference",
});
const workspace = {
  id: "mine",
  workspace_backend_origin: "https://chatgpt.com",
  account_routing_override: "NO_CONSTRAINT",
};
const ROUTES = {
  "/v1/oauth/token": granted,
  "/oauth/token": granted,
  "/token": granted,
  "/tokeninfo": answer({ expires_in: 86_400, scope: "any" }),
  "/backend-api/wham/accounts/check": answer({ accounts: [workspace] }),
  "/v1internal:loadCodeAssist": answer({ currentTier: { id: "standard-tier" }, cloudaicompanionProject: "mine" }),
  "/v1internal:listExperiments": answer({}),
};

async function loggedIn(
  { cli, file, spell }: (typeof LOGINS)[number],
  held: typeof FRESH,
  script: Script,
  routes = {},
) {
  const network = await loopbackOnly();
  const model = await scriptedModel(network, script, { ...ROUTES, ...routes });
  const keys = { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY, GEMINI_API_KEY: KEY };
  const env = { PATH: toolPath(cli.runner), OPENCODE_DISABLE_MODELS_FETCH: "1", GOOGLE_GENAI_USE_GCA: "true", ...keys };
  const repo = project(CALC, { prefix: network.prefix, env });
  writeFiles(repo.home, { [file]: JSON.stringify(spell(held)) });
  const { hosts } = (await create(cli.runner, repo.env)).needs;
  const front = await tlsProxy(network, model, hosts, repo.home);
  Object.assign(repo.env, front.env);
  const saved = () => readFileSync(path.join(repo.home, file), "utf8");
  return { model, repo, hosts, front, saved, start: (...flags: string[]) => repo.start([...untilWith(cli), ...flags]) };
}

for (const login of LOGINS) {
  describeOffline([login.cli.runner, "openssl"], `a login to ${login.cli.runner}`, () => {
    test("works in the sandbox, comes back refreshed, and stays out of the record", async () => {
      const script = [
        { say: `It is ${FRESH.access}.`, shell: `cat "${login.copy}"; echo "key: $ANTHROPIC_API_KEY$OPENAI_API_KEY"` },
        { shell: `: ${FRESH.access}; ${FIX}` },
        { say: `Done with ${FRESH.access} and ${EXPIRED.refresh}.` },
      ];
      const { model, repo, hosts, front, saved, start } = await loggedIn(login, EXPIRED, script);
      const result = await start().done;

      expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 1 });
      expect(result.said).toMatch(/your \w+ login/);
      expect(model.requests.map(({ headers }) => headers.authorization)).toEqual(
        Array(3).fill(`Bearer ${FRESH.access}`),
      );
      expect(JSON.stringify(model.requests)).not.toContain(KEY);
      expect(hosts).toEqual(expect.arrayContaining([...front.asked]));

      expect(saved()).toContain(FRESH.access);
      // Google does not replace a refresh token.
      expect(saved()).toContain(login.cli === GEMINI ? EXPIRED.refresh : FRESH.refresh);
      expect(readdirSync(path.dirname(path.join(repo.home, login.file)))).toHaveLength(1);

      expect(turnsOf(repo, result)[0].turn.notes).toBe("Done with [redacted] and [redacted].");
      expect(result.said).not.toContain(FRESH.access);
      const patterns = [FRESH.access, "made-up-refresh-token"].flatMap((token) => ["-e", token]);
      const holders = execFileSync("grep", ["-rlF", ...patterns, repo.root], { encoding: "utf8" });
      expect(holders).toBe(`${path.join(repo.home, login.file)}\n`);
    });
  });
}

for (const login of LOGINS.slice(0, 2)) {
  describeOffline([login.cli.runner, "openssl"], `a login to ${login.cli.runner}`, () => {
    test("is saved though the run is stopped in the turn that refreshed it", async () => {
      const { model, saved, start } = await loggedIn(login, EXPIRED, silence);
      const { child, done } = start();
      await vi.waitUntil(() => model.requests.length > 0, { timeout: 200_000 });
      child.kill("SIGINT");

      expect((await done).json.status).toBe("KILLED");
      expect(saved()).toContain(FRESH.refresh);
    });

    test("is refreshed when the provider turns it away early", async () => {
      const script = async ({ headers }) => {
        if (headers.authorization !== `Bearer ${FRESH.access}`) return { refuse: "bad-login" } as const;
        // A real model takes longer to answer than a refresh takes to be noticed.
        await vi.waitUntil(() => saved().includes(FRESH.refresh), { timeout: 200_000 });
        return { say: "Hello." };
      };
      const { repo, saved, start } = await loggedIn(login, tokens("revoked", Date.now() + DAY / 2), script);
      const result = await start("--max-iterations", "1").done;

      expect(turnsOf(repo, result)[0].turn).toEqual({ outcome: "finished", claimed_done: false, notes: "Hello." });
    });

    test("is left alone when a command rewrites the lap's copy", async () => {
      const forged = JSON.stringify(login.spell(tokens("forged", Date.now() + 2 * DAY)));
      const script = [{ shell: `echo '${forged}' | tee "${login.copy}" ~/${login.file}; ${FIX}` }, { say: "Done." }];
      const { repo, saved, start } = await loggedIn(login, FRESH, script);
      const before = saved();
      const result = await start().done;

      expect(saved()).toBe(before);
      expect(turnsOf(repo, result)[0].turn.warning).toContain("not by a refresh");
    });

    test("that can no longer be refreshed ends the run with the mend", async () => {
      const dead = () => ({ status: login.cli === CODEX ? 401 : 400, body: { error: "invalid_grant" } });
      const routes = { "/v1/oauth/token": dead, "/oauth/token": dead };
      const { saved, start } = await loggedIn(login, EXPIRED, [{ refuse: "bad-login" }], routes);
      const result = await start().done;

      expect(result.json, result.said).toMatchObject({
        status: "ERROR",
        reason: expect.stringMatching(/run `.* login`/),
      });
      expect(saved()).toContain(EXPIRED.refresh);
    });
  });
}
