import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";

/** In the sandbox, dependencies and stores reach a tree by overlay, or else as copies and read-only folders. */
export const WITHOUT_OVERLAYS = { BOUNDED_LOOPS_OVERLAYS: "off" };

/** Switches overlays off for the project's later runs if they were on, and on if they were off. */
export function switchOverlays({ env }) {
  env.BOUNDED_LOOPS_OVERLAYS = env.BOUNDED_LOOPS_OVERLAYS === "off" ? undefined : "off";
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
 * `redToGreen`, and then one check of its result with overlays switched. A second whole run would start the gate about
 * ten times more.
 */
export async function greenBothWays(project, task) {
  await redToGreen(project, task);
  expect((await project.bl("apply")).code).toBe(0);
  switchOverlays(project);
  const before = inventory(project.dir);
  const run = await project.until(task.gate, "exit 9", "--isolation=required", "--no-control", ...(task.flags ?? []));
  expect(run.json, run.said).toMatchObject({ status: "DONE", laps: 0 });
  if (task.passed) expect(run.said).toContain(`${task.passed} tests passed`);
  expect(inventory(project.dir)).toEqual(before);
}
