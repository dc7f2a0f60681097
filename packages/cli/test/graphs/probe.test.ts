import { chmodSync, readdirSync } from "node:fs";
import path from "node:path";
import { describeWith, project, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

/** Answers as bubblewrap does, and confines nothing. */
const HOLLOW = `#!/bin/sh
while [ "$1" != --chdir ]; do shift; done
cd "$2"; shift 2
[ "$1" = -- ] || exec "$@"
shift; "$@"; echo "{ \\"exit-code\\": $? }" >&3
`;
const NEITHER = "nothing denied it a connection to our listener; nothing denied it a write outside its tree";

function withBubblewrap(script) {
  const repo = project({}, { env: { BOUNDED_LOOPS_ISOLATION: undefined } });
  writeFiles(repo.root, { "bin/bwrap": script });
  chmodSync(path.join(repo.root, "bin/bwrap"), 0o755);
  repo.env.PATH = `${repo.root}/bin:${repo.env.PATH}`;
  return repo;
}

describeWith(["bubblewrap"], "in the real sandbox", () => {
  test("the probe is denied both tries, whatever the flags would open, and leaves only its record", async () => {
    const repo = project({});
    const { code, json } = await repo.bl("graph", "run", "--execute", "--json", "--egress", "open", "--gate-network");
    expect([code, json.run_state, json.demonstration]).toEqual([0, "SUCCEEDED", false]);
    expect(json.nodes[0].gate_reason).toMatch(/denied a connection .* \(E\w+\) and a write .* \(E(ROFS|PERM)\)/);
    expect(readdirSync(repo.env.TMPDIR).filter((name) => name.startsWith("bl-probe"))).toEqual([]);
  });
});

test("with no sandbox, the probe gets through and fails", async () => {
  const { code, json, said } = await project({}).bl("graph", "run", "--execute", "--json", "--isolation", "none");
  expect([code, json.reason, json.next_commands]).toEqual([1, `probe failed: ${NEITHER}`, []]);
  expect(said).toContain("It runs with no sandbox");
});

test.runIf(process.platform === "linux")("a sandbox that starts but confines nothing fails the probe", async () => {
  const { code, json } = await withBubblewrap(HOLLOW).bl("graph", "run", "--execute", "--json");
  expect([code, json.reason, json.nodes[0].sandbox]).toEqual([1, `probe failed: ${NEITHER}`, "bubblewrap"]);
});

test("with neither a graph nor --execute, nothing runs", async () => {
  expect(await project({}).bl("graph", "run")).toMatchObject({
    code: 2,
    said: expect.stringContaining("name a graph"),
  });
});

test("the demonstration starts no sandbox, rejects a false claim, and is marked in its signed record", async () => {
  const repo = withBubblewrap('#!/bin/sh\ntouch "$0.started"; exit 1\n');
  const { code, json, said } = await repo.bl("graph", "demo", "--out", "shown", "--json");
  expect(json).toMatchObject({ status: "DONE", laps: 2, demonstration: true, out: path.join(repo.dir, "shown") });
  expect(said).toMatch(/says it is done\n.*lap 1 {2}fail.*This was a demonstration/s);
  expect([code, repo.has("../bin/bwrap.started")]).toEqual([0, false]);
  expect((await repo.bl("verify", "shown")).code).toBe(0);
  expect((await repo.bl("receipt", "shown")).said).toMatch(/demonstration/i);
});
