// Agents as people have them: where their own installers put them, and with a company's cloud and proxy.
import { execFileSync, spawnSync } from "node:child_process";
import {
  describeOffline,
  describeWith,
  FIX,
  IS_FIXED,
  project,
  tlsProxy,
  toolFolder,
  writeFiles,
} from "@bounded-loops/test-support";
import { expect, test, vi } from "vitest";
import { CLAUDE_CODE, CODEX, KEY } from "./clis.ts";
import { tokensOf, withAgent } from "./suite.ts";

const inHome = ({ home, env }, script: string) => execFileSync("sh", ["-ec", script], { cwd: home, env });

describeOffline(["codex"], "Codex from its own installer, which puts it in ~/.codex", () => {
  test("has the programs that come with it, and nothing else of that folder", async () => {
    const release = ".codex/packages/standalone/releases/1.0.0";
    const shell = `command -v rg | grep ${release} && ! test -e ~/.codex/history.jsonl && ${FIX}`;
    const { repo, until } = await withAgent(CODEX, [{ shell }, { say: "Done." }]);
    const vendor = `${toolFolder("codex")}/lib/node_modules/@openai/codex/node_modules/@openai/*/vendor/*`;
    writeFiles(repo.home, { ".codex/history.jsonl": "{}\n" });
    inHome(
      repo,
      `mkdir -p ${release} .local/bin && { cp -al ${vendor}/. ${release} || cp -af ${vendor}/. ${release}; }
      ln -s ~/${release} .codex/packages/standalone/current
      ln -s ~/.codex/packages/standalone/current/bin/codex .local/bin`,
    );
    repo.env.PATH = `${repo.home}/.local/bin:${process.env.PATH}`;

    const result = await until("--max-iterations=1");
    expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 1 });
  });
});

describeWith(["bubblewrap"], "an agent that keeps each of its versions in a folder", () => {
  test("has the files beside it, also after it was updated during the run", async () => {
    const repo = project();
    const version = (name: string, work: string) => ({
      [`.local/share/agent/versions/${name}/agent`]: `#!/bin/sh\n. "$(dirname "$(realpath "$0")")/main.sh"\n`,
      [`.local/share/agent/versions/${name}/main.sh`]: work,
    });
    const awaitUpdate = 'touch waiting; while readlink "$0" | grep -q /1/; do sleep 0.05; done';
    writeFiles(repo.home, { ...version("1", awaitUpdate), ...version("2", FIX) });
    const install = (name: string) =>
      inHome(repo, `mkdir -p .local/bin; ln -sf ~/.local/share/agent/versions/${name}/agent .local/bin`);
    install("1");
    repo.env.PATH = `${repo.home}/.local/bin:${repo.env.PATH}`;

    const run = repo.bl(
      "until",
      IS_FIXED,
      "--agent-cmd=agent",
      "--max-iterations=2",
      "--no-control",
      "--yes",
      "--json",
    );
    const isWaiting = () => spawnSync("find", [repo.home, "-name", "waiting"]).stdout.length > 0;
    await vi.waitUntil(isWaiting, { timeout: 200_000, interval: 200 });
    install("2");
    const result = await run;
    expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 2 });
  });
});

describeOffline(["claude-code", "openssl"], "Claude Code on a company's cloud, with a personal login beside it", () => {
  const LOGIN = { ".claude/.credentials.json": '{ "claudeAiOauth": { "accessToken": "made-up-personal-token" } }' };
  const cli = { ...CLAUDE_CODE, env: () => ({}) };

  test("reaches only that cloud, by the proxy and the certificate in its settings", async () => {
    const { network, model, repo, until } = await withAgent(cli, [{ shell: FIX }, { say: "Done." }]);
    writeFiles(repo.home, LOGIN);
    const front = await tlsProxy(network, model, ["shop.services.ai.azure.com"], `${repo.home}/.claude`);
    const foundry = {
      CLAUDE_CODE_USE_FOUNDRY: "1",
      ANTHROPIC_FOUNDRY_RESOURCE: "shop",
      ANTHROPIC_FOUNDRY_API_KEY: KEY,
    };
    writeFiles(repo.home, { ".claude/settings.json": JSON.stringify({ env: { ...foundry, ...front.env } }) });
    const result = await until();

    expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 1 });
    expect(tokensOf(repo, result)).toBe(model.tokensServed());
    expect([...front.asked]).toEqual(["shop.services.ai.azure.com"]);
    expect(JSON.stringify(model.requests)).not.toContain("personal-token");
  });

  test("stops before lap 0 if the cloud's credentials are out of reach", async () => {
    const { repo, until } = await withAgent(cli, [], { env: { CLAUDE_CODE_USE_BEDROCK: "1", AWS_PROFILE: "work" } });
    writeFiles(repo.home, LOGIN);
    expect(await until()).toMatchObject({ code: 2, said: expect.stringContaining("aws configure export-credentials") });
  });
});
