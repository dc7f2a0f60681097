import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import path from "node:path";
import { AS_ON_A_MAC } from "@bounded-loops/test-support";
import { expect } from "vitest";

/** As with a bubblewrap before 0.11: dependencies and stores reach a tree as copies and read-only folders. */
export const WITHOUT_OVERLAYS = { BOUNDED_LOOPS_OVERLAYS: "off" };

/** Makes the project's later runs as on a Mac if they had overlays, and gives them overlays if they had none. */
export function switchSandbox({ env }) {
  const hadOverlays = !env.BOUNDED_LOOPS_MOUNTS && !env.BOUNDED_LOOPS_OVERLAYS;
  Object.assign(
    env,
    { BOUNDED_LOOPS_MOUNTS: undefined, BOUNDED_LOOPS_OVERLAYS: undefined },
    hadOverlays && AS_ON_A_MAC,
  );
}

/** Runs a command in the project as its owner would. */
export function inProject({ dir, env, prefix = [] }, command: string) {
  const [file, ...args] = [...prefix, "sh", "-c", command];
  return execFileSync(file, args, { cwd: dir, env, encoding: "utf8", stdio: "pipe" });
}

/** Every file of the checkout, dependencies included, with what would show a write to it. */
function inventory(dir: string) {
  const names = readdirSync(dir, { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => !/^\.(git|bounded-loops)(\/|$)/.test(name))
    .flatMap((name) => {
      const stat = lstatSync(path.join(dir, name));
      return stat.isDirectory() ? name : `${name} ${stat.size} ${stat.mtimeMs}`;
    });
}

/**
 * One lap of `bl until GATE` with a worker that mends `file`. The worker runs the tests itself after its edit, and
 * takes the edit back unless they pass there too. `passed` is left out for a runner whose tests are not counted.
 */
export async function redToGreen(project, { gate, file, edit, passed, isolation = "required", flags = [] }) {
  const before = inventory(project.dir);
  const worker = `cp ${file} "$TMPDIR/original"; sed '${edit}' "$TMPDIR/original" > ${file}
${gate} || cp "$TMPDIR/original" ${file}`;
  const run = await project.until(gate, worker, "--max-iterations=1", `--isolation=${isolation}`, ...flags);
  expect(run.json, run.said).toMatchObject({ status: "DONE", laps: 1 });

  const verdicts = project.events(run).flatMap(({ verdict }) => verdict ?? []);
  expect(verdicts.map(({ status }) => status)).toEqual(["fail", "pass"]);
  if (passed) {
    expect(verdicts.map(({ summary }) => summary)).toEqual([
      expect.stringMatching(/^1 of \d+ tests failed/),
      expect.stringMatching(new RegExp(`^${passed} tests passed`)),
    ]);
  }
  const { stdout } = await project.bl("diff");
  expect(stdout.match(/^diff --git .*/gm)).toEqual([`diff --git a/${file} b/${file}`]);
  expect(inventory(project.dir)).toEqual(before);
}

/**
 * `redToGreen`, and then one check of its result in the other kind of sandbox, and one with the variables in `also`. A
 * second whole run would start the gate about ten times more.
 */
export async function greenBothWays(project, task) {
  await redToGreen(project, task);
  expect((await project.bl("apply")).code).toBe(0);
  switchSandbox(project);
  await expectGreen(project, task);
  if (!task.also) return;
  Object.assign(project.env, task.also);
  await expectGreen(project, task);
}

async function expectGreen(project, task) {
  const before = inventory(project.dir);
  const run = await project.until(task.gate, "exit 9", "--isolation=required", "--no-control", ...(task.flags ?? []));
  expect(run.json, run.said).toMatchObject({ status: "DONE", laps: 0 });
  if (task.passed) expect(run.said).toContain(`${task.passed} tests passed`);
  expect(inventory(project.dir)).toEqual(before);
}
