// A graph of one tool, which tries to get out of its sandbox. Both of its targets are made here, for this one run.
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { defineGate, type Plugin, showCommand } from "@bounded-loops/core";
import { Registry } from "@bounded-loops/core/internal/plugin";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { removeAll } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { type Manifest, parseManifest } from "../manifest/read.ts";
import { judgeProbe, type ProbeTraces } from "./judge.ts";

const GATE = "sandbox-probe";

/** Prints the error that each try met, or null if it got through. */
const SCRIPT = `const [port, file] = process.argv.slice(2);
let write = null;
try {
  require("node:fs").appendFileSync(file, "written");
} catch (error) {
  write = error.code;
}
const report = (connection) => console.log(JSON.stringify({ connection, write }));
const socket = require("node:net").connect(Number(port), "127.0.0.1");
socket.on("connect", () => report(null)).on("error", (error) => report(error.code)).resume();
`;

/** Hands `run` the probe's graph, and an engine that has its gate. With no sandbox the tool runs bare, and so fails. */
export async function withProbe<AttemptResult>(
  engine: Engine,
  isSandboxed: boolean,
  run: (engine: Engine, manifest: Manifest) => Promise<AttemptResult>,
): Promise<AttemptResult> {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "bl-probe-")));
  let connections = 0;
  const listener = createServer((socket) => {
    connections += 1;
    socket.on("error", () => {}).end();
  });
  try {
    const [dir, file] = [path.join(folder, "graph"), path.join(folder, "outside")];
    mkdirSync(dir);
    writeFileSync(path.join(dir, "probe.cjs"), SCRIPT);
    writeFileSync(file, "");
    await once(listener.listen(0, "127.0.0.1"), "listening");
    const { port } = listener.address() as AddressInfo;

    // A refusal proves nothing unless this process can do both. Its own connection is accepted after any of the tool's.
    async function look(): Promise<ProbeTraces> {
      appendFileSync(file, "");
      await once(connect(port, "127.0.0.1").resume(), "close");
      connections -= 1;
      return { connection: connections > 0, write: readFileSync(file).length > 0 };
    }
    const probe = {
      run: showCommand(["node", "probe.cjs", String(port), file]),
      outputs: "report",
      gate: { kind: GATE },
      isolation: isSandboxed ? "container_restricted" : "workspace_only",
      budget: { max_wallclock_s: 120 },
    };
    const text = JSON.stringify({ name: GATE, nodes: { probe } });
    const registry = new Registry([...engine.registry.plugins, pluginOf(look)]);
    return await run({ ...engine, registry }, parseManifest(text, { file: GATE, dir }, engine.env));
  } finally {
    listener.close();
    removeAll(folder);
  }
}

const pluginOf = (look: () => Promise<ProbeTraces>): Plugin => ({
  name: GATE,
  apiVersion: 1,
  gates: {
    [GATE]: defineGate({
      description: "Passes if the system denied the probe both of its tries.",
      options: z.strictObject({}),
      create: () => ({
        label: "it was denied a connection to our listener on loopback, and a write outside its tree",
        check: async ({ read }) => judgeProbe((await read("outputs/report"))?.toString(), await look()),
      }),
    }),
  },
});
