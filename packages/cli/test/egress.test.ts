// Every server here is the test's own, on the loopback of a network that holds nothing else. Names under .test are
// answered by a stand-in for the user's own proxy, so nothing is ever looked up.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import {
  CALC,
  describeOffline,
  describeWith,
  FIX,
  loopbackOnly,
  project,
  writeFiles,
} from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";

const GATE = "grep -F * src/area.js";

/** `node get.cjs HOW TARGET...` prints the status that each target gave, or the error. */
const GET = `
const http = require("node:http");
const [how, ...targets] = process.argv.slice(2);
const { hostname, port } = new URL(process.env.HTTP_PROXY ?? "http://none");
const ask = {
  direct: (target) => http.request("http://" + target),
  proxy: (target) => http.request({ hostname, port, path: "http://" + target + "/" }),
  tunnel: (target) => http.request({ hostname, port, path: target, method: "CONNECT" }),
}[how];
(async () => {
  for (const target of targets) {
    const status = await new Promise((resolve) => {
      const answered = ({ statusCode }) => resolve(statusCode);
      ask(target).on("response", answered).on("connect", answered).on("error", ({ code }) => resolve(code)).end();
    });
    console.log(how, target, status);
  }
  process.exit();
})();`;

async function offline(files = {}) {
  const network = await loopbackOnly();
  async function serve() {
    const asked: string[] = [];
    const server = createServer((request, response) => response.end(String(asked.push(request.url))));
    server.on("connect", (request, socket) =>
      socket.on("error", () => {}).end(asked.push(request.url) && "HTTP/1.1 200 OK\r\n\r\n"),
    );
    return { asked, host: `127.0.0.1:${await network.listen(server)}` };
  }
  const [upstream, listed, unlisted] = [await serve(), await serve(), await serve()];
  const proxy = `http://me:proxy-password@${upstream.host}`;
  const repo = project(
    { ...CALC, "get.cjs": GET, ...files },
    { prefix: network.prefix, env: { HTTP_PROXY: proxy, HTTPS_PROXY: proxy } },
  );
  const eventsOf = (result, wanted) => repo.events(result).filter(({ type }) => type === wanted);
  return {
    ...{ repo, upstream, listed, unlisted, eventsOf },
    printed: (result) => eventsOf(result, "lap.worked").at(-1).output.trim().split("\n"),
    blocked: (result) => eventsOf(result, "egress.blocked").map(({ by, host }) => `${by} ${host}`),
  };
}

describeOffline([], "the worker's network", () => {
  test("is open by default", async () => {
    const { repo, unlisted, printed } = await offline();
    const result = await repo.until(GATE, `node get.cjs direct ${unlisted.host}; ${FIX}`);
    expect(printed(result)).toEqual([`direct ${unlisted.host} 200`]);
    expect(result.stderr).toContain("worker: open");
  });

  test("under an allowlist reaches the listed hosts and no other, and the ledger names the rest", async () => {
    const { repo, upstream, listed, unlisted, printed, blocked } = await offline();
    const script = `
node get.cjs direct ${listed.host} ${unlisted.host} ${upstream.host}
node get.cjs proxy ${listed.host} ${unlisted.host} plain.test api.good.test
node get.cjs tunnel API.good.test:443 good.test:443 api.good.test:22 good.test:443
env | grep -c proxy-password; ${FIX}`;
    const hosts = [listed.host, "*.good.test", "http://plain.test"].flatMap((host) => ["--allow-host", host]);
    const result = await repo.until(GATE, script, ...hosts);

    expect(result.json.status).toBe("DONE");
    expect(printed(result).map((line) => line.split(" ").at(-1))).toEqual([
      ...["200", "ECONNREFUSED", "ECONNREFUSED"],
      ...["200", "403", "200", "403"],
      ...["200", "403", "403", "403"],
      "0",
    ]);
    expect(unlisted.asked).toEqual([]);
    expect(upstream.asked).toEqual(["http://plain.test/", "API.good.test:443"]);
    const refused = [unlisted.host, "api.good.test:80", "good.test:443", "api.good.test:22"];
    expect(blocked(result)).toEqual(refused.map((host) => `worker ${host}`));
    expect(result.stderr).toContain(`worker: only ${listed.host}, *.good.test:443, plain.test:80`);
    expect(result.stderr).toContain("the worker was blocked from good.test:443");
    expect((await repo.bl("verify")).code).toBe(0);
  });

  test("keeps its cage on a resume, where a host can be added, and the record of blocked hosts is bounded", async () => {
    const { repo, listed, printed, blocked } = await offline();
    const flood = "node get.cjs tunnel $(seq -f n%g-$BL_LAP.test:443 40) > /dev/null";
    const script = `${flood}; node get.cjs direct ${listed.host}`;
    const first = await repo.until(GATE, script, "--egress", "allowlist", "--max-iterations", "1");
    expect(printed(first)).toEqual([`direct ${listed.host} ECONNREFUSED`]);
    expect(repo.read(first.json.ledger_path.replace("ledger.jsonl", "HANDOFF.md"))).toContain("n1-1.test:443");

    const resume = (...flags) => repo.bl("resume", "--yes", "--json", ...flags);
    expect(printed(await resume("--max-iterations", "2"))).toEqual(printed(first).slice(-1));
    const third = await resume("--max-iterations", "3", "--allow-host", listed.host);
    expect(printed(third)).toEqual([`direct ${listed.host} 200`]);
    expect(blocked(third)).toHaveLength(50);
  });

  test("is caged by a loop that --save wrote, and a program that is missing still says so", async () => {
    const { repo, listed } = await offline();
    await repo.until(GATE, FIX, "--allow-host", listed.host, "--save", `${repo.root}/loop`);
    const { json, stderr } = await repo.bl(
      "run",
      `${repo.root}/loop`,
      "--agent-cmd",
      "no-such-agent",
      "--yes",
      "--json",
    );
    expect(stderr).toContain(`worker: only ${listed.host}`);
    expect(json).toMatchObject({
      status: "ERROR",
      reason: expect.stringContaining("no-such-agent: there is no such program"),
    });
  });

  test("cannot be had through the setup command, by changing the dependencies", async () => {
    const { repo, unlisted, blocked } = await offline({
      "setup.sh": "node get.cjs proxy $(cat src/wanted)",
      "src/wanted": "base.test",
    });
    const script = `echo ${unlisted.host} > src/wanted; echo '{}' > package-lock.json; ${FIX}`;
    const result = await repo.until(GATE, script, "--egress", "allowlist", "--setup", "sh setup.sh");
    expect([blocked(result), unlisted.asked]).toEqual([[`setup ${unlisted.host}`], []]);
  });
});

describeOffline([], "a gate that names hosts", () => {
  const plugin = (hosts, targets) => ({
    "node_modules/asks/package.json": '{ "name": "asks", "type": "module", "main": "index.js" }',
    "node_modules/asks/index.js": `
import * as z from ${JSON.stringify(import.meta.resolve("zod"))};
const check = async ({ exec }) => ({ status: "pass", summary: (await exec(["node", "get.cjs", "direct", ...${JSON.stringify(targets)}])).output });
const asks = { description: "Asks.", options: z.object({}), create: () => ({ label: "asks", needs: { hosts: ${JSON.stringify(hosts)} }, check }) };
export default { name: "asks", apiVersion: 1, gates: { asks } };`,
    "../home/.config/bounded-loops/config.toml": 'plugins = ["asks"]\n',
  });

  test("is held to them, unless --gate-network opens it", async () => {
    const { repo, listed, unlisted, eventsOf } = await offline();
    repo.write(plugin([listed.host], [listed.host, unlisted.host]));
    const statuses = async (...flags) => {
      const result = await repo.bl("until", "--gate", "asks", "--agent-cmd", "true", "--yes", "--json", ...flags);
      return eventsOf(result, "lap.judged")[0].verdict.summary.match(/\b(200|ECONNREFUSED)\b/g);
    };
    expect(await statuses()).toEqual(["200", "ECONNREFUSED"]);
    expect(await statuses("--gate-network")).toEqual(["200", "200"]);
  });
});

describe("asking for an allowlist", () => {
  const FILE = ".bounded-loops/egress.json";
  /** The preview, or the refusal. Without --yes nothing runs. */
  const preview = async (repo, ...flags) => (await repo.bl("until", GATE, "--agent-cmd", "true", ...flags)).said;

  describeWith(["bubblewrap"], "for a whole machine", () => {
    test("bl graph init sets it for the machine, variables outrank that, and a flag outranks both", async () => {
      const repo = project();
      expect((await repo.bl("graph", "init", "--allow-host", "A.test, b.test:8443")).code).toBe(0);
      const saved = JSON.parse(readFileSync(`${repo.home}/${FILE}`, "utf8"));
      expect(saved).toEqual({ posture: "allowlist", allowlist: ["a.test:443", "b.test:8443"] });
      expect(await preview(repo)).toContain("worker: only a.test:443, b.test:8443;");
      expect((await repo.bl("graph", "init")).said).toContain("add --yes to replace it");

      repo.env.BOUNDED_LOOPS_EGRESS_ALLOWLIST = "c.test";
      expect(await preview(repo)).toContain("worker: only c.test:443;");
      expect(await preview(repo, "--egress", "open")).toContain("worker: open");
    });
  });

  test.each([
    ["without a sandbox", {}, {}, ["--egress", "allowlist", "--isolation", "none"], "needs a sandbox"],
    ["with a path for a host", {}, {}, ["--allow-host", "a.test/v1"], '--allow-host "a.test/v1" is not a host'],
    [
      "with a broker",
      {},
      { BOUNDED_LOOPS_EGRESS_POSTURE: "broker" },
      [],
      "BOUNDED_LOOPS_EGRESS_POSTURE must be one of open, allowlist",
    ],
    [
      "from a file that is missing",
      {},
      { BOUNDED_LOOPS_EGRESS_CONFIG: "/no/egress.json" },
      [],
      "/no/egress.json does not exist",
    ],
    ["from a file that is cut short", { [FILE]: '{ "posture": "allow' }, {}, [], "is not valid JSON"],
    ["from a file with a mistyped key", { [FILE]: '{ "postur": "allowlist" }' }, {}, [], "Did you mean posture?"],
  ])("%s is refused", async (_, home, env, flags, mend) => {
    const repo = project(CALC, { env });
    writeFiles(repo.home, home);
    const { code, said } = await repo.until(GATE, FIX, ...flags);
    expect([code, said]).toEqual([2, expect.stringContaining(mend)]);
  });
});
