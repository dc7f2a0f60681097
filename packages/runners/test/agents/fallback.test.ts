import {
  CALC,
  describeOffline,
  FIX,
  IS_FIXED,
  loopbackOnly,
  project,
  scriptedModel,
  toolPath,
} from "@bounded-loops/test-support";
import { expect, test } from "vitest";

describeOffline(["claude-code", "codex"], "Claude Code with Codex as its fallback", () => {
  test("hands over at a usage limit, and Codex has neither its login nor its host", async () => {
    const network = await loopbackOnly();
    const anthropic = await scriptedModel(network, [{ refuse: "usage-limit", resetsIn: 5 * 3600 }]);
    const look = `env; grep -rs made-up-claude "$HOME"; curl -s -m 20 ${anthropic.url}/v1/messages -d '{}'`;
    const openai = await scriptedModel(network, [{ shell: `${look}; ${FIX}` }, { say: "Done." }]);
    const env = {
      PATH: toolPath("claude-code", "codex"),
      ANTHROPIC_BASE_URL: anthropic.url,
      CLAUDE_CODE_OAUTH_TOKEN: "sk-made-up-claude-0123456789",
      OPENAI_BASE_URL: `${openai.url}/v1`,
      OPENAI_API_KEY: "sk-made-up-codex-0123456789",
    };
    const repo = project(CALC, { env, prefix: network.prefix });
    const workers = ["--runner", "claude-code", "--model", "claude-sonnet-4-5", "--fallback", "codex:gpt-5"];
    const result = await repo.bl("until", IS_FIXED, ...workers, "--max-iterations=1", "--no-control", "-y", "--json");

    expect(result.json, result.said).toMatchObject({
      status: "DONE",
      laps: 1,
      workers: [
        { worker: expect.stringMatching(/claude/i), tokens: { amount: 0 } },
        { worker: expect.stringMatching(/codex/i), tokens: { amount: openai.tokensServed() } },
      ],
    });
    expect(result.said).toMatch(/stands in for .* during its limit/);
    expect([anthropic.requests.length, anthropic.sideRequests.length, openai.requests[0].model]).toEqual([
      1,
      0,
      "gpt-5",
    ]);
    const [, seen] = openai.requests;
    expect(seen.text).toContain("BL_LAP=1");
    expect(seen.text).not.toMatch(/made-up-claude-0|ANTHROPIC_BASE_URL/);
    const { terms } = repo.events(result)[0];
    const [ofClaude, ofCodex] = [terms, ...terms.fallbacks].map(({ egress }) => egress.runner);
    expect(ofCodex.filter((host) => ofClaude.includes(host))).toEqual([]);
  });
});
