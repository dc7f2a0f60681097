// Tests for a project of `node --test` that fail through no fault of the code.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

const HEAD = 'import assert from "node:assert/strict";\nimport test from "node:test";\n';

/** A test that always fails, and its full name. */
export const PRINTER_TEST = {
  "test/printer.test.js": `${HEAD}test("finds the printer", () => assert.fail("no printer"));\n`,
};
export const PRINTER = "test/printer.test.js > finds the printer";

/**
 * A test that fails on those of its runs for which `fails` is true. A server counts them, since each has a clean tree,
 * so the gate needs the network.
 */
export async function counted(name: string, fails = (_run: number) => false) {
  const seen = { runs: 0 };
  const server = createServer((_, response) => response.end(String(fails(++seen.runs)))).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const ask = `await (await fetch("http://127.0.0.1:${(server.address() as AddressInfo).port}")).text()`;
  return {
    seen,
    file: { [`test/${name}.test.js`]: `${HEAD}test("${name}", async () => assert.equal(${ask}, "false"));\n` },
  };
}
