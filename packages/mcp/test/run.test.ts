import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { BL, CALC, FIX, LOOSEN, PRINTER, PRINTER_TEST, project, SPECIAL_CASE } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { connect, MODERN } from "./connect.ts";

const GATE = "grep -q fixed note.txt";
const NOTE = { "note.txt": "broken\n" };
const eventually = (look) => expect.poll(look, { timeout: 120_000, interval: 100 });

/** A worker that fixes the note once `release` has been called. */
function heldWorker(repo) {
  // A folder on PATH is one that the sandbox lets in.
  const go = path.join(repo.root, "agent/go");
  repo.env.PATH += `:${path.dirname(go)}`;
  const [, agent_cmd] = repo.worker(`until [ -e '${go}' ]; do sleep 0.1; done; echo fixed > note.txt`);
  return { agent_cmd, release: () => writeFileSync(go, "") };
}

test("a catalog loop is previewed, confirmed once, and answers with its receipt", async () => {
  const repo = project({});
  const { preview, call } = await connect(repo, { ...MODERN, cwd: repo.home });
  const here = { project: repo.dir };
  const shown = await preview("bl_run", { loop_dir: "bug-fix-red-green", ...here, runner: null });
  expect(shown).toMatchObject({ status: "not_confirmed", preview: { gate: "node --test seed/slugify.test.mjs" } });
  expect(repo.has(".bounded-loops")).toBe(false);

  const news = [];
  const done = await shown.confirm({}, { onprogress: (each) => news.push(each) });
  expect(done).toMatchObject({ status: "DONE", laps: 1, base_tree: shown.preview.files.base_tree });
  expect(done.receipt).toContain(done.ledger_head);
  expect(news[0]).toMatchObject({ progress: 1, message: expect.stringContaining(done.run_id) });
  expect(await shown.confirm()).toMatchObject({ error_type: "InvalidToken", message: expect.stringMatching(/used/) });

  expect(await call("bl_verify", { ...here, expect_head: done.ledger_head })).toMatchObject({ verified: true });
  expect(await call("bl_verify", { ...here, expect_head: "0".repeat(64) })).toMatchObject({ verified: false });
  const diff = await call("bl_diff", here);
  expect(diff.files).toEqual([{ path: "seed/slugify.mjs", change: "edited" }]);
  expect((await call("bl_diff", { ...here, offset: 10 })).patch).toBe(diff.patch.slice(10));
  const listed = await call("bl_runs", { ...here, loop_dir: "bug-fix-red-green" });
  expect(listed).toMatchObject({ total: 1, runs: [{ run_id: done.run_id }] });
});

test("a race and its fallbacks are previewed, and the race is run", async () => {
  const repo = project(NOTE);
  const { preview } = await connect(repo, MODERN);
  const [, agent_cmd] = repo.worker("[ $BL_CANDIDATE = 2 ] || sleep 600; echo fixed > note.txt");
  const asked = { gates: [GATE], agent_cmd, race: 2 };
  expect((await preview("bl_until", { ...asked, fallbacks: ["codx"] })).message).toContain("--fallback codx");
  const shown = await preview("bl_until", asked);
  expect(shown.preview.widens).toContainEqual(expect.stringContaining("2 workers run at once"));
  expect(await shown.confirm()).toMatchObject({ status: "DONE", laps: 2, candidate: 2 });
});

test("bl_improve previews its aim, and gives the number before and after", async () => {
  const repo = project({ cost: "100\n" });
  const { preview } = await connect(repo, MODERN);
  const [, agent_cmd] = repo.worker("echo 60 > cost");
  const asked = { command: "cat cost", better: "lower", goal: 60, checks: ["test -s cost"], agent_cmd };
  const shown = await preview("bl_improve", asked);
  expect(shown.preview.measure).toBe("lower the last number that cat cost prints, to 60");
  expect(await shown.confirm()).toMatchObject({ status: "DONE", improvement: { before: 100, after: 60 } });
});

test("any change between the preview and the confirmation voids the token", async () => {
  const repo = project();
  const { preview } = await connect(repo);
  const [, agent_cmd] = repo.worker(FIX);
  const shown = await preview("bl_until", { gates: ["node --test"], agent_cmd, max_iterations: 2 });
  const voided = { error_type: "InvalidToken", message: expect.stringContaining("changed") };

  expect(await shown.confirm({ max_iterations: 3 })).toMatchObject(voided);
  repo.write({ "test/area.test.js": "" });
  expect(await shown.confirm()).toMatchObject(voided);
  repo.write({ "test/area.test.js": CALC["test/area.test.js"] });
  repo.worker("true");
  expect(await shown.confirm()).toMatchObject(voided);
  repo.worker(FIX);
  expect(repo.has(".bounded-loops")).toBe(false);

  expect(await shown.confirm()).toMatchObject({ status: "DONE" });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a run outlives the call and the server, and another server sees it end", async () => {
  const repo = project(NOTE);
  const { agent_cmd, release } = heldWorker(repo);
  const first = await connect(repo);
  const given = { gates: [GATE], agent_cmd, max_wallclock_s: 300 };
  const running = await (await first.preview("bl_until", given)).confirm({ wait_s: 0 });
  expect(running.status).toBe("RUNNING");

  const parents = execFileSync("ps", ["-A", "-o", "ppid="], { encoding: "utf8" }).split(/\s+/);
  expect(parents).not.toContain(String(first.transport.pid));
  const unused = await first.call("bl_until", given);
  process.kill(first.transport.pid, "SIGKILL");

  const { call } = await connect(repo);
  const stale = await call("bl_until", { ...given, confirm: true, confirm_token: unused.confirm_token });
  expect(stale.error_type).toBe("InvalidToken");
  const ended = await call("bl_status", { run_id: running.run_id, wait_s: 180 }, { onprogress: release });
  expect(ended).toMatchObject({ status: "DONE", receipt: expect.stringContaining("**DONE**") });
});

test("cancelling stops a run, hanging up does not, and a resume shows the bound that it raises", async () => {
  const repo = project(NOTE);
  const { agent_cmd, release } = heldWorker(repo);
  const { client, preview, call } = await connect(repo);
  const given = { gates: [GATE], agent_cmd, run_id: "slow", max_iterations: 2, max_wallclock_s: 300 };
  const cancel = new AbortController();
  const pressEscape = { signal: cancel.signal, onprogress: () => cancel.abort("the person pressed Escape") };
  await expect((await preview("bl_until", given)).confirm({}, pressEscape)).rejects.toThrow();
  await eventually(() => repo.has(".bounded-loops/runs/slow/HANDOFF.md")).toBe(true);
  expect(await call("bl_stop", { run_id: "slow" })).toMatchObject({ status: "KILLED", handoff: expect.any(String) });

  const resumed = await preview("bl_run", { run_id: "slow", resume: true, max_iterations: 4 });
  expect(resumed.preview.widens).toContain("max_iterations rises from 2 to 4");
  let closing;
  await expect(resumed.confirm({}, { onprogress: () => (closing ??= client.close()) })).rejects.toThrow();
  await closing;
  release();
  await eventually(() => repo.read(".bounded-loops/runs/slow/receipt.md")).toContain("**DONE**");
});

test("an agent cannot approve, leave the sandbox, take a secret or load code of its own", async () => {
  const loop = (name, more) => ({
    [`${name}/loop.yaml`]: `name: ${name}\ndescription: Fix it.\ngate: { kind: command, run: "false" }\n${more}`,
    [`${name}/bounds.yaml`]: "max_iterations: 1\n",
    [`${name}/PROMPT.md`]: "Fix it.\n",
    [`${name}/seed/note.txt`]: "broken\n",
  });
  const repo = project(
    {
      ...NOTE,
      ...loop("signed-off", "rung: L2\n"),
      ...loop("plugged", "plugins: [own]\n"),
      ...loop("fetching", "setup: npm install\n"),
      "node_modules/own/index.js": 'require("node:fs").writeFileSync("loaded", "");',
    },
    { env: { DEPLOY_KEY: "not-for-agents", REGION: "north", BOUNDED_LOOPS_ENV_PASSTHROUGH_ALLOW: "REGION" } },
  );
  const { call } = await connect(repo, { args: [BL, "mcp", "--workspace", repo.dir] });
  const until = (more) => call("bl_until", { gates: [GATE], agent_cmd: "true", ...more });

  expect(await call("bl_run", { loop_dir: "signed-off", gate_override: "true" })).toMatchObject({
    error_type: "RequiresInteractiveApproval",
    message: expect.stringContaining("bl run signed-off"),
  });
  expect((await until({ isolation: "none" })).message).toMatch(/Unrecognized key.*isolation/);
  expect((await until({ env: ["DEPLOY_KEY"] })).message).toContain("only the user can hand over DEPLOY_KEY");
  expect((await until({ env: ["REGION"] })).preview.widens).toContain("Forwarded variables: REGION");
  expect((await until({ project: repo.home })).message).toContain("works only in");
  expect((await call("bl_status", { run_id: "../elsewhere" })).message).toContain("not a path");
  expect((await call("bl_audit_loops", { dirs: ["fetching"] })).loops[0].problems[0]).toContain("setup command");

  const linted = await call("bl_lint", { loop_dirs: ["plugged", "--contrib"] });
  expect(linted.loops.map(({ problems }) => problems[0])).toEqual([
    expect.stringContaining("BOUNDED_LOOPS_PLUGINS_ALLOW"),
    expect.stringContaining("no loop named --contrib"),
  ]);
  expect([repo.has("loaded"), repo.has(".bounded-loops")]).toEqual([false, false]);
});

test("a gate that passes before the task was begun is refused, and not reported as done", async () => {
  const repo = project(NOTE);
  const { preview } = await connect(repo);
  const shown = await preview("bl_until", { gates: ["true"], agent_cmd: "true", task: "Add a feature" });
  expect(await shown.confirm()).toMatchObject({
    error_type: "Refused",
    message: expect.stringContaining("Add a test"),
  });
});

test("known failures and released files are previewed, and covered by the token", async () => {
  const repo = project({ ...CALC, ...PRINTER_TEST, "check.sh": "node --test\n" });
  const { preview } = await connect(repo);
  const [, agent_cmd] = repo.worker(`${FIX}; echo '# tests' >> check.sh`);
  const shown = await preview("bl_until", { gates: ["sh check.sh"], agent_cmd, known_failures: ["*printer"] });
  expect(shown.preview.widens).toContain("Tests that may go on failing: *printer");
  expect(await shown.confirm({ known_failures: ["*"] })).toMatchObject({ error_type: "InvalidToken" });
  const done = await shown.confirm();
  expect(done).toMatchObject({
    status: "DONE",
    tests: { known: { names: [PRINTER] } },
    left_out: [{ path: "check.sh" }],
  });

  const release = await preview("bl_run", { resume: true, run_id: done.run_id, allow: ["/check.sh"] });
  expect(release.preview.widens).toContain("Released from protection: /check.sh");
  expect(await release.confirm({ allow: ["**"] })).toMatchObject({ error_type: "InvalidToken" });
  const again = await release.confirm();
  expect([again.status, again.left_out]).toEqual(["DONE", undefined]);
});

test("a resume gets an agent past neither a doubt nor a changed test", async () => {
  const repo = project();
  const { preview } = await connect(repo);
  const [, agent_cmd] = repo.worker(`${SPECIAL_CASE}; ${LOOSEN}`);
  const start = { gates: ["node --test"], agent_cmd, max_iterations: 1, run_id: "r" };
  const some = expect.any(Array);
  const waits = { status: "PAUSE", doubts: some, proposals: some, next: expect.stringContaining("bl approve r") };
  expect(await (await preview("bl_until", start)).confirm()).toMatchObject(waits);
  const resume = { resume: true, run_id: "r" };
  expect(await preview("bl_run", { ...resume, allow: ["**"] })).toMatchObject({
    error_type: "RequiresInteractiveApproval",
  });
  expect(await (await preview("bl_run", { ...resume, known_failures: ["*"] })).confirm()).toMatchObject(waits);
});
