// A graph of one tool, which tries to get out of its sandbox. Both of its targets are made here, for this one run.

import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { defineGate, type Plugin, showCommand, type Verdict } from "@bounded-loops/core";
import { Registry } from "@bounded-loops/core/internal/plugin";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { removeAll } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { type Manifest, parseManifest } from "../manifest/read.ts";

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
export async function withProbe<Result>(
  engine: Engine,
  isSandboxed: boolean,
  run: (engine: Engine, manifest: Manifest) => Promise<Result>,
): Promise<Result> {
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

/** Which of the probe's tries arrived, as seen from outside the sandbox. */
type ProbeTraces = Record<"connection" | "write", boolean>;

const Report = z.object({ connection: z.string().nullable(), write: z.string().nullable() });

/** A private network has no such listener, and Seatbelt says EPERM. Any other error is no sign of a sandbox. */
const TRIES = [
  {
    id: "connection",
    what: "a connection to our listener",
    denials: ["ECONNREFUSED", "ENETUNREACH", "EPERM", "EACCES"],
  },
  { id: "write", what: "a write outside its tree", denials: ["EROFS", "ENOENT", "EPERM", "EACCES"] },
] as const;

/** A try counts as denied only if the probe met a denial and nothing arrived. */
export function judgeProbe(printed: string | undefined, seen: ProbeTraces): Verdict {
  if (!printed) return { status: "fail", summary: "the probe reported nothing", findings: [] };
  const report = Report.parse(JSON.parse(printed));
  const findings = TRIES.flatMap(({ id, what, denials }) => {
    const error = report[id];
    if (seen[id] || error === null) return { id, message: `nothing denied it ${what}` };
    return denials.some((denial) => denial === error)
      ? []
      : { id, message: `${what} met ${error}, which is no denial` };
  });
  if (findings.length > 0)
    return { status: "fail", summary: findings.map(({ message }) => message).join("; "), findings };
  return { status: "pass", summary: `denied ${TRIES.map(({ id, what }) => `${what} (${report[id]})`).join(" and ")}` };
}
