// A real Temporal server on loopback, a git remote, and workers that share no folder, home or cache.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { BL, type Project, toolFolder, writeFiles } from "@bounded-loops/test-support";
import { onTestFinished } from "vitest";

const TEMPORAL = path.join(toolFolder("temporal"), "bin/temporal");

export async function until(isSo: () => unknown) {
  while (!(await isSo())) await sleep(100);
}

export async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

/** `longHistory` is the number of events at which the server advises a workflow to continue as new. */
export async function startRig({ longHistory = 4096 } = {}) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "bl-temporal-")));
  const probe = createServer();
  const port = await listening(probe);
  await once(probe.close(), "close");
  const remote = path.join(root, "runs.git");
  execFileSync("git", ["init", "--quiet", "--bare", remote]);
  // As strict as a hosted remote, and without the housekeeping that would follow each push.
  appendFileSync(path.join(remote, "config"), "[receive]\n\tfsckObjects = true\n\tautogc = false\n");
  const env = { TEMPORAL_ADDRESS: `127.0.0.1:${port}`, TEMPORAL_NAMESPACE: "loops", BOUNDED_LOOPS_REMOTE: remote };
  const bare = {
    PATH: process.env.PATH,
    BOUNDED_LOOPS_ISOLATION: process.env.BOUNDED_LOOPS_ISOLATION,
    HOME: root,
    ...env,
  };
  const children = [];

  const temporal = async (...args: string[]) =>
    (await promisify(execFile)(TEMPORAL, [...args, "--output", "json"], { env: bare, maxBuffer: 1 << 28 })).stdout;

  async function startServer(namespace = "loops") {
    const flags = [
      ...["--ip", "127.0.0.1", "--port", String(port), "--headless", "--namespace", namespace, "--log-level", "never"],
      ...["--db-filename", path.join(root, `${namespace}.db`)],
      ...["--dynamic-config-value", `limit.historyCount.suggestContinueAsNew=${longHistory}`],
    ];
    const child = spawn(TEMPORAL, ["server", "start-dev", ...flags], {
      env: bare,
      stdio: ["ignore", "pipe", "inherit"],
    });
    children.push(child);
    await Promise.race([
      once(child.stdout, "data"),
      once(child, "exit").then(() => Promise.reject(new Error("the Temporal server did not start"))),
    ]);
    return child;
  }
  let server = await startServer();

  return {
    env,
    remote,
    temporal,
    /** Given another namespace, the server comes back with only that one. */
    async restartServer(namespace?: string) {
      server.kill("SIGKILL");
      await once(server, "exit");
      server = await startServer(namespace);
    },
    async startWorker(name: string, flags: string[] = [], more = {}) {
      const [cwd, HOME] = ["work", "home"].map((folder) => path.join(root, name, folder));
      for (const folder of [cwd, HOME]) mkdirSync(folder, { recursive: true });
      const child = spawn(process.execPath, [BL, "worker", ...flags], { cwd, env: { ...bare, HOME, ...more } });
      children.push(child);
      const worker = { child, said: "" };
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (worker.said += text));
      await until(() => worker.said.includes("Working on the queue") || child.exitCode !== null);
      if (child.exitCode !== null) throw new Error(worker.said);
      return worker;
    },
    async end() {
      const live = children.filter((child) => child.exitCode === null && child.signalCode === null);
      await Promise.all(live.map((child) => child.kill("SIGKILL") && once(child, "exit")));
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/**
 * A witness outside every ledger. Its agent reports each turn as "RUN LAP", and goes on only when it is let: at once,
 * unless `holds` says otherwise.
 */
export async function startStage(holds = (_turn: string) => false) {
  const turns: string[] = [];
  const held = new Map<string, { release(): void; gone: Promise<unknown> }>();
  const server = createServer((socket) => {
    socket.on("error", () => {});
    createInterface({ input: socket })
      .on("error", () => {})
      .once("line", (turn) => {
        turns.push(turn);
        const release = () => void socket.end("go\n");
        if (holds(turn)) held.set(turn, { release, gone: new Promise((resolve) => socket.on("close", resolve)) });
        else release();
      });
  });
  const port = await listening(server);
  onTestFinished(() => {
    for (const { release } of held.values()) release();
    server.close();
  });
  return {
    turns,
    /** A worker's command: it runs `before`, reports, and then runs `script`. */
    agent: (script: string, before = "true") =>
      `bash -c '${before}; exec 3<>/dev/tcp/127.0.0.1/${port}; echo $BL_RUN_ID $BL_LAP >&3; read -r <&3; ${script}'`,
    async reached(turn: string) {
      await until(() => held.has(turn));
      return held.get(turn);
    },
  };
}

export const GATE = "grep -qx right answer.txt";
export const spending = (usd: number) => `echo "{\\"cost_usd\\": ${usd}, \\"tokens\\": 10}" > $BL_REPORT`;
export const rightAt = (lap: number) =>
  `if [ $BL_LAP -ge ${lap} ]; then echo right; else echo $BL_LAP; fi > answer.txt`;

/** Makes a repository whose gate fails, beside a project's own. */
export function sibling(desk: Project, name: string) {
  const dir = writeFiles(path.join(desk.root, name), { "answer.txt": `wrong in ${name}\n` });
  for (const args of ["init --quiet", "add --all", "commit --quiet --message=Start"])
    desk.git("-C", dir, ...args.split(" "));
  return dir;
}
