import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describeWith } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { MonitorAccess } from "../src/server/access.ts";
import { routesOf } from "../src/server/routes.ts";
import { proofText } from "../src/token.ts";
import { durations } from "./durations.ts";
import { startMonitor } from "./serving.ts";

const ROUTES = Object.entries(routesOf({}, new MonitorAccess("")));
const GRAPH =
  "name: ask\nnodes:\n  sign-off: { kind: approval }\n  ship: { kind: publish, needs: sign-off, effects: external_write }\n";
const proofOf = (host, token) => createHash("sha256").update(proofText(host, token)).digest("hex");

/** A monitor on a graph that waits for approval, and a way to call it as its page does. */
async function paused() {
  const at = durations();
  at.write({ "ask.yaml": GRAPH });
  const run = await at.bl("graph", "run", "ask.yaml", "--execute", "--run-id", "ask", "--json");
  const monitor = await startMonitor(at);
  const { origin, token } = monitor;
  const proof = proofOf(new URL(origin).host, token);
  async function call(route, body, headers = {}) {
    const all = Object.entries({ origin, authorization: `Bearer ${proof}`, ...headers }).filter(([, value]) => value);
    const sent = request(`${origin}/api/${route}`, { method: "POST", headers: Object.fromEntries(all), agent: false });
    const [reply] = await once(sent.end(typeof body === "string" ? body : JSON.stringify(body)), "response");
    return { status: reply.statusCode, said: await text(reply) };
  }
  const approval = { run: "ask", node: "sign-off", evidence: run.json.questions[0].evidence, decision: "approved" };
  const isDecided = () => at.events(run).some(({ type }) => type === "node.decided");
  return { at, run, monitor, proof, call, approval, isDecided };
}

test("every route checks the host, the origin and the right, and no name leaves the run", async () => {
  const { at, run, monitor, proof, call, approval, isDecided } = await paused();
  const statusOf = async (...args) => (await call(...args)).status;
  const ticket = new URL(monitor.link).hash.split("ticket=")[1];
  const { key } = JSON.parse((await call("enter", { ticket })).said);
  expect((await call("enter", { ticket })).said).toBe("{}");

  for (const [name, { right }] of ROUTES) {
    expect(await statusOf(name, {}, { host: `localhost:${monitor.port}` }), name).toBe(403);
    for (const origin of ["", "null", "http://example.invalid"]) expect(await statusOf(name, {}, { origin })).toBe(403);
    if (right === "none") continue;
    for (const bearer of ["", ticket, monitor.token, proofOf("127.0.0.1:1", monitor.token)])
      expect(await statusOf(name, {}, { authorization: `Bearer ${bearer}` }), name).toBe(401);
    if (right === "act") expect(await statusOf(name, {}, { authorization: `Bearer ${key}` }), name).toBe(401);
  }
  const looking = ROUTES.flatMap(([name, { right }]) => (right === "act" ? [] : name));
  expect(looking).toEqual([
    "enter",
    "session",
    "runs",
    "events",
    "blob",
    "diff",
    "verify",
    "log",
    "agents",
    "library",
    "test-commands",
  ]);
  expect(await statusOf("events", { run: "ask" }, { authorization: `Bearer ${key}` })).toBe(200);

  for (const name of ["..", "../runs/ask", run.json.out, "ask/", "ask\0"])
    expect((await call("events", { run: name })).said).toContain("there is no run");
  expect(await statusOf("blob", { run: "ask", blob: "../ledger.jsonl" })).toBe(400);
  expect(await statusOf("diff", { run: "ask", from: "--output=x", to: "HEAD" })).toBe(400);
  expect(await statusOf("preview-start", { origin: "saved", name: "../../ask.yaml", flags: {} })).toBe(409);
  expect(await statusOf("preview-start", { origin: "catalog", name: "x", flags: { "agent-cmd": "true" } })).toBe(400);
  expect(await statusOf("runs", "{")).toBe(400);
  expect(await statusOf("steer", "", { "content-length": "200000" })).toBe(413);

  const stale = await call("decide-node", { ...approval, evidence: `sha256:${"0".repeat(64)}` });
  expect(stale.said).toContain("that is not the evidence that sign-off has now");
  expect(await statusOf("decide", { run: "ask", head: run.json.ledger_head, decision: "approved" })).toBe(409);
  expect(isDecided()).toBe(false);
  expect(await statusOf("decide-node", { ...approval, decision: "rejected" })).toBe(200);
  expect((await call("decide-node", approval)).said).toContain("sign-off was rejected by tester, and that is final");

  const { headers } = await fetch(monitor.origin);
  expect(headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'sha256-.*frame-ancestors 'none'$/,
  );
  expect(headers.get("content-security-policy")).not.toContain("unsafe");

  // The server hangs up on a connection past its cap, or times one out, which it announces.
  const sockets = Array.from({ length: 80 }, () => connect(Number(monitor.port), "127.0.0.1"));
  expect(await Promise.race(sockets.map((socket) => text(socket).catch(() => "")))).toBe("");
  for (const socket of sockets) socket.destroy();

  await expect.poll(() => at.events(run).at(-1).status, { timeout: 120_000 }).toBe("HALT");
  const holding = readdirSync(at.root, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? path.join(entry.parentPath, entry.name) : []))
    .filter((file) => statSync(file, { throwIfNoEntry: false }))
    .filter((file) => [monitor.token, proof, key].some((secret) => readFileSync(file).includes(secret)));
  expect(holding).toEqual([]);
});

test("a ticket lapses, and a token is read as people type it", () => {
  const access = new MonitorAccess("127.0.0.1:7420");
  expect(access.redeem(access.issue(1000, 0), 1001)).toBeUndefined();
  expect(access.rightOf(access.redeem(access.issue(1000, 0), 999))).toBe("look");
  const typed = ` ${access.token.toLowerCase().replaceAll("-", " ").replaceAll("0", "o").replaceAll("1", "l")}\n`;
  expect(access.rightOf(proofOf("127.0.0.1:7420", typed))).toBe("act");
  expect(new MonitorAccess("127.0.0.1:7420").rightOf(proofOf("127.0.0.1:7420", typed))).toBe("none");
});

describeWith(["bubblewrap"], "a sandboxed worker with an open network", () => {
  test("reaches the monitor and cannot approve, even with the link", async () => {
    const { at, monitor, approval, isDecided } = await paused();
    at.write({
      "approve.mjs": `const post = (route, body, key) => fetch("${monitor.origin}/api/" + route, {
  method: "POST", body: JSON.stringify(body), headers: { origin: "${monitor.origin}", authorization: "Bearer " + key },
});
const { key } = await (await post("enter", { ticket: "${monitor.link.split("ticket=")[1]}" })).json();
const approval = ${JSON.stringify(approval)};
const replies = [await post("runs", {}, key), await post("decide-node", approval, key), await post("decide-node", approval)];
console.log("answers:", ...replies.map(({ status }) => status));
`,
    });
    const flags = ["--isolation", "required", "--max-iterations", "1", "--yes", "--json"];
    const tried = await at.bl("until", "false", "--agent-cmd", "node approve.mjs", ...flags);
    expect(at.events(tried).find(({ type }) => type === "lap.worked").output).toContain("answers: 200 401 401");
    expect(isDecided()).toBe(false);
  });
});
