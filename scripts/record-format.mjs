// Records runs with the built bl, as the fixture of its format: node scripts/record-format.mjs NEW_FOLDER
// packages/cli/test/surface/formats.test.ts opens what this leaves. A fixture that has been released is never redone.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const BL = fileURLToPath(new URL("../packages/cli/bin/bl.js", import.meta.url));
const DEMO = fileURLToPath(new URL("../packages/cli/demo/prices", import.meta.url));
/** A ledger names a loop package by its path, so this path is the same on any machine. */
const FIXTURE_DIR = "/tmp/bounded-loops-fixture";

const FILES = {
  "count.txt": "0\n",
  "repos.txt": ".\n",
  "check.sh": 'echo "the count is $(cat count.txt), and should be 2"\n[ "$(cat count.txt)" = 2 ]\n',
  "worker.sh": `if [ "$BL_RUN_ID $BL_LAP" = "interrupted 2" ]; then sleep 60; fi
echo $(($(cat count.txt) + 1)) > count.txt
echo 'exit 0' > check.sh
echo '{"tokens": 1000, "cost_usd": 0.25, "claimed_done": true, "notes": "added one"}' > "$BL_REPORT"
`,
  "graph.yaml": `name: release
nodes:
  count: { until: sh check.sh, task: Count to two, agent_cmd: sh worker.sh }
  review: { kind: approval, needs: count }
  prices: { loop: ./prices, needs: review }
  listed: { kind: publish, needs: [review, prices] }
`,
};

const UNTIL = ["until", "sh check.sh", "--agent-cmd", "sh worker.sh", "--yes"];

const [given] = process.argv.slice(2);
if (!given) throw new Error("name the folder to make");
const out = path.resolve(given);
const cwd = path.join(FIXTURE_DIR, "project");
const env = { PATH: process.env.PATH, HOME: path.join(FIXTURE_DIR, "home"), BOUNDED_LOOPS_IDENTITY: "tester" };

/** @param {string[]} args */
const git = (...args) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", ...args], { cwd, env });

/** @param {number} expected @param {string[]} args */
function bl(expected, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BL, ...args, "--json"], {
    cwd,
    env,
    encoding: "utf8",
  });
  if (status !== expected) throw new Error(`bl ${args.join(" ")} exited ${status}:\n${stderr}`);
  return JSON.parse(stdout);
}

/** @param {string} id */
const until = (id) => [...UNTIL, "--max-cost-usd", "5", "--run-id", id];

async function killInLapTwo() {
  const child = spawn(process.execPath, [BL, ...until("interrupted")], { cwd, env, stdio: "ignore" });
  const exited = once(child, "exit");
  while (child.exitCode === null && !bl(0, "runs").runs.some(isInLapTwo));
  child.kill("SIGKILL");
  await exited;
}

/** @param {{ run_id: string, laps: number }} run */
const isInLapTwo = ({ run_id, laps }) => run_id === "interrupted" && laps === 2;

mkdirSync(out);
mkdirSync(FIXTURE_DIR);
try {
  mkdirSync(env.HOME);
  cpSync(DEMO, path.join(cwd, "prices"), { recursive: true });
  for (const [name, text] of Object.entries(FILES)) writeFileSync(path.join(cwd, name), text);
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--quiet", "--message=Start");

  bl(0, ...until("done"));
  bl(0, "graph", "label", "good", "--run", "done");
  bl(0, "receipt", "done", "--export", path.join(out, "done.receipt.json"));
  await killInLapTwo();
  bl(3, "graph", "run", "graph.yaml", "--execute", "--run-id", "paused");

  bl(1, "fleet", "repos.txt", "--id", "fleet", "--max-cost-usd", "0.25", "--", ...UNTIL);

  const answers = ["done", "fleet.project", "interrupted", "paused"].map((id) => [id, bl(0, "status", id)]);
  writeFileSync(path.join(out, "status.json"), `${JSON.stringify(Object.fromEntries(answers), null, 2)}\n`);
  git("bundle", "create", "--quiet", path.join(out, "project.bundle"), "main");
  cpSync(bl(0, "where").public_key, path.join(out, "signing-key.pub"));
  cpSync(path.join(cwd, ".git/bounded-loops"), path.join(out, "records"), {
    recursive: true,
    // These name a process, a cache or a path of this machine.
    filter: (file) => !["lock", "slots", "project"].includes(path.basename(file)),
  });
} finally {
  rmSync(FIXTURE_DIR, { recursive: true });
}
