// bl apply --pr, with the real gh. It takes the host github.localhost for a plain HTTP server, and reaches ours as its proxy.
import { once } from "node:events";
import { createServer } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describeWith, project, toolPath } from "@bounded-loops/test-support";
import { expect, onTestFinished, test } from "vitest";
import { ANSWER, GOOD } from "../samples.ts";

const URL = "http://github.localhost/acme/shop/pull/7";
const REPOSITORY = {
  id: "R1",
  name: "shop",
  owner: { login: "acme" },
  viewerPermission: "WRITE",
  defaultBranchRef: { name: "main" },
  pullRequests: { nodes: [] },
};

async function github() {
  const state = { isDown: false, opened: [] };
  const server = createServer(async (request, response) => {
    const { query = "", variables } = JSON.parse((await text(request)) || "{}");
    const opens = query.includes("createPullRequest");
    if (opens && !state.isDown) state.opened.push(variables.input);
    const data = opens ? { createPullRequest: { pullRequest: { id: "P7", url: URL } } } : { repository: REPOSITORY };
    response.writeHead(state.isDown ? 502 : 200, { "content-type": "application/json" }).end(JSON.stringify({ data }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const proxy = `http://127.0.0.1:${server.address().port}`;
  const quiet = { GH_NO_UPDATE_NOTIFIER: "1", DO_NOT_TRACK: "1" };
  return {
    state,
    env: { ...quiet, GH_HOST: "github.localhost", GH_TOKEN: "made-up", HTTP_PROXY: proxy, HTTPS_PROXY: proxy },
  };
}

describeWith(["gh"], "a pull request", () => {
  test("is opened only when asked for, publishes nothing private, and can be tried again", async () => {
    const { state, env } = await github();
    const repo = project({ ...ANSWER, readme: "" }, { env: { PATH: toolPath("gh") } });
    repo.write({ diary: "private\n", readme: "half written\n" });
    await repo.until("sh check.sh", GOOD, "--task", "Correct the answer\n\nIt is bad.", "--run-id=r1", "--no-control");
    Object.assign(repo.env, env);
    expect(await repo.bl("apply", "--pr")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("git remote add"),
    });

    const bare = path.join(repo.root, "shop.git");
    repo.git("clone", "--quiet", "--bare", ".", bare);
    repo.git("remote", "add", "origin", "http://github.localhost/acme/shop.git");
    repo.git("remote", "set-url", "--push", "origin", bare);
    repo.git("push", "--quiet", "--set-upstream", "origin", "main");
    const pushed = () => repo.git("-C", bare, "for-each-ref", "--format=%(refname:short)");
    await repo.bl("apply", "--branch", "local");
    expect(await repo.bl("apply", "--pr")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("started: readme. Add --yes"),
    });
    expect(pushed()).toBe("main\n");

    state.isDown = true;
    expect(await repo.bl("apply", "--pr", "--yes")).toMatchObject({
      code: 4,
      stderr: expect.stringContaining("gh opened no pull request"),
    });
    state.isDown = false;
    const branch = "bl/correct-the-answer-r1";
    const { json, said } = await repo.bl("apply", "--pr", "--yes", "--json");
    expect(json, said).toMatchObject({ url: URL, branch, not_pushed: ["diary"] });
    expect(state.opened).toMatchObject([
      {
        title: "Correct the answer",
        baseRefName: "main",
        headRefName: branch,
        body: expect.stringMatching(/^It is bad.*check.sh passes.*Run: r1/s),
      },
    ]);
    expect(repo.git("-C", bare, "diff", "--name-only", "main", branch)).toBe("answer\nreadme\n");
    expect((await repo.bl("status")).stdout).toContain(URL);
  });
});
