import { spawn } from "node:child_process";
import { describeOffline, toolFolder } from "@bounded-loops/test-support";
import { expect, onTestFinished, test } from "vitest";
import { argumentsOf } from "../manual.ts";
import { asTyped, FIX, offlineProject } from "./as-typed.ts";

const FILES = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  "src/money.js": "export const times = (cents, count) => cents + count;\n",
  "test/cart.test.js": `import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import test from "node:test";
import { times } from "../src/money.js";

async function redis(command) {
  const socket = connect(6379, "127.0.0.1");
  socket.write(command + "\\r\\n");
  const [reply] = await once(socket, "data");
  socket.end();
  return String(reply).trim();
}

test("an empty cart", async () => assert.match(await redis("DEL cart"), /^:/));
test("three of a kind", async () => assert.equal(await redis("INCRBY cart " + times(250, 3)), ":750"));
`,
};

/** Starts Redis on its usual port in the project's own network, until the test ends. */
async function startRedis({ prefix: [file, ...args], root }) {
  const server = spawn(
    file,
    [...args, `${toolFolder("redis")}/bin/redis-server`, "--bind", "127.0.0.1", "--save", ""],
    { cwd: root },
  );
  onTestFinished(() => void server.kill("SIGKILL"));
  let log = "";
  server.stdout.on("data", (chunk) => (log += chunk));
  await expect.poll(() => log, { timeout: 60_000 }).toContain("Ready to accept connections");
}

describeOffline(["redis"], "tests that need a Redis on loopback", () => {
  test("stop before any lap, and the flag that is named works", async () => {
    const shop = await offlineProject(FILES);
    await startRedis(shop);
    const task = { ...argumentsOf("Tests that need a database"), file: "src/money.js", passed: 2 };

    const stopped = await shop.until(task.gate, `sed -i '${FIX}' ${task.file}`);
    expect(stopped.code, stopped.said).toBe(2);
    expect(stopped.said).toContain(`Add ${task.flags.join(" ")}`);
    expect(stopped.json.laps ?? 0).toBe(0);

    await asTyped(shop, task);
  });
});
