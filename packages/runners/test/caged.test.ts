import { describeOffline, FIX, tlsProxy } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { CLAUDE_CODE, KEY } from "./agents/clis.ts";
import { tokensOf, withAgent } from "./agents/suite.ts";

describeOffline(["claude-code"], "an agent under --egress allowlist", () => {
  test("reaches its provider through the cage, while its commands reach nothing else", async () => {
    const fetchElsewhere = `node -e 'const { hostname, port } = new URL(process.env.HTTPS_PROXY);
      http.request({ hostname, port, method: "CONNECT", path: "elsewhere.test:443" }).on("connect", process.exit.bind(process, 0)).end()'`;
    const cli = { ...CLAUDE_CODE, env: () => ({ ANTHROPIC_API_KEY: KEY }) };
    const { network, model, repo, until } = await withAgent(cli, [
      { shell: `${fetchElsewhere}; ${FIX}` },
      { say: "Done." },
    ]);
    // The front stands as the user's own proxy, and answers for the provider's name.
    const front = await tlsProxy(network, model, ["api.anthropic.com"], repo.root);
    Object.assign(repo.env, front.env);
    const result = await until("--egress", "allowlist");

    expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 1 });
    expect(tokensOf(repo, result)).toBe(model.tokensServed());
    expect([...front.asked]).toEqual(["api.anthropic.com"]);
    expect(repo.events(result)).toContainEqual(
      expect.objectContaining({ type: "egress.blocked", host: "elsewhere.test:443" }),
    );
  });
});
